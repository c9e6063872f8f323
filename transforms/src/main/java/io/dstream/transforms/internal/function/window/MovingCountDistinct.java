package io.dstream.transforms.internal.function.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Stress;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.transforms.internal.function.window.state.GroupQueues;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import java.util.function.LongUnaryOperator;

/** {@code count_distinct}, from a small hash table for each group that counts how often its frame has each value. */
public final class MovingCountDistinct extends MovingAggregate {
    // The words of a slot, which is empty if its count is 0. An entry in the queue has its stamp in place of the count.
    private static final int OCCURRENCES = 0;
    private static final int VALUE = 1;
    private static final int HASH = 2;
    private static final int WORDS = 3;

    private static final int FIRST_SLOTS = 4;

    private final GroupQueues tables = newQueues(WORDS);
    private final HashedKeys keys = new HashedKeys(0);
    private final WordColumn hashes = new WordColumn(Type.INT64);
    private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);
    private final long hashMask;
    private boolean hasHandles;

    public MovingCountDistinct(Run run) {
        super(1, WORDS);
        this.hashMask = Stress.DEGENERATE_HASH.isOn(run.settings()) ? 1 : -1;
    }

    @Override
    WordColumn begin(WindowBatch batch, WordColumn x, WordColumn y) {
        hasHandles = WordColumn.hasHandles(type);
        int count = batch.to() - batch.from();
        Column latest =
                hasHandles ? values.slice(values.size() - count, values.size()) : ordinalsOf(x, batch.from(), count);
        keys.encode(Chunk.of(Schema.of(new Field("value", latest.type())), latest));
        hashes.reset(batch.to());
        for (int row = 0; row < count; row++) {
            hashes.words[batch.from() + row] = (keys.hash(row) >>> Integer.SIZE) & hashMask;
        }
        return hashes;
    }

    private Column ordinalsOf(WordColumn x, int from, int count) {
        long[] all = numbers.resize(count);
        for (int row = 0; row < count; row++) {
            all[row] = ordinals.of(x.words[from + row]);
        }
        return numbers.column();
    }

    @Override
    void add(int group, long stamp, long x, long hash) {
        long[] table = tables.of(group);
        if (2 * state[group] >= tables.size(table)) {
            table = grow(group, table);
        }
        int slot = find(table, x, hash);
        if (table[slot + OCCURRENCES]++ == 0) {
            table[slot + VALUE] = x;
            table[slot + HASH] = hash;
            state[group]++;
        }
        if (slides()) {
            long[] queue = frames.extend(group);
            int entry = GroupQueues.tail(queue) - WORDS;
            queue[entry + STAMP] = stamp;
            queue[entry + VALUE] = x;
            queue[entry + HASH] = hash;
        }
    }

    private long[] grow(int group, long[] old) {
        long[] table = tables.renew(group, Math.max(FIRST_SLOTS, 2 * tables.size(old)));
        for (int slot = GroupQueues.FIRST; slot < GroupQueues.tail(old); slot += WORDS) {
            if (old[slot + OCCURRENCES] > 0) {
                System.arraycopy(old, slot, table, find(table, old[slot + VALUE], old[slot + HASH]), WORDS);
            }
        }
        return table;
    }

    /** Returns the slot that has a value, or else the empty one where it belongs. */
    private int find(long[] table, long value, long hash) {
        int slot = home(table, hash);
        while (table[slot + OCCURRENCES] > 0 && !(table[slot + HASH] == hash && areEqual(table[slot + VALUE], value))) {
            slot = after(table, slot);
        }
        return slot;
    }

    private boolean areEqual(long one, long other) {
        return hasHandles ? values.sameKey((int) one, values, (int) other) : ordinals.of(one) == ordinals.of(other);
    }

    private static int home(long[] table, long hash) {
        return GroupQueues.FIRST + ((int) hash & ((table.length - GroupQueues.FIRST) / WORDS - 1)) * WORDS;
    }

    private static int after(long[] table, int slot) {
        return slot + WORDS == table.length ? GroupQueues.FIRST : slot + WORDS;
    }

    @Override
    void remove(int group, long[] queue, int entry) {
        long[] table = tables.of(group);
        int hole = find(table, queue[entry + VALUE], queue[entry + HASH]);
        if (--table[hole + OCCURRENCES] > 0) {
            return;
        }
        state[group]--;
        // A value that a search would no longer reach moves into the hole.
        for (int slot = after(table, hole); table[slot + OCCURRENCES] > 0; slot = after(table, slot)) {
            int home = home(table, table[slot + HASH]);
            if (hole < slot ? home <= hole || home > slot : home <= hole && home > slot) {
                System.arraycopy(table, slot, table, hole, WORDS);
                table[slot + OCCURRENCES] = 0;
                hole = slot;
            }
        }
    }

    @Override
    void emit(int group, int index) {
        give(index, state[group]);
    }

    @Override
    void moveAdded(int group, LongUnaryOperator move) {
        frames.update(group, VALUE, move);
        long[] table = tables.of(group);
        for (int slot = GroupQueues.FIRST; slot < GroupQueues.tail(table); slot += WORDS) {
            if (table[slot + OCCURRENCES] > 0) {
                table[slot + VALUE] = move.applyAsLong(table[slot + VALUE]);
            }
        }
    }
}
