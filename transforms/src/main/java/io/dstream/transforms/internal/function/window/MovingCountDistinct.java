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
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * {@code count_distinct}, from a small hash table for each group that counts how often its frame has each value. A table is a queue
 * from which nothing is removed, so its slots stay in order.
 */
public final class MovingCountDistinct extends MovingAggregate {
    // The words of a slot, which is empty if its count is 0. An entry in the frame has its stamp in place of the count.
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
    WordColumn begin(WindowBatch batch, WordColumn[] arguments) {
        WordColumn x = arguments[0];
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
        tables.select(group);
        if (2 * state[group * width] >= tables.size()) {
            doubleSlots(group);
        }
        long[] table = tables.words();
        int slot = tables.entry(find(x, hash));
        if (table[slot + OCCURRENCES]++ == 0) {
            table[slot + VALUE] = x;
            table[slot + HASH] = hash;
            state[group * width]++;
        }
        if (slides()) {
            frames.add(stamp, x);
            frames.words()[frames.newest() + HASH] = hash;
        }
    }

    private void doubleSlots(int group) {
        int slots = tables.size();
        long[] old = Arrays.copyOfRange(tables.words(), tables.oldest(), tables.oldest() + slots * WORDS);
        while (tables.size() < Math.max(FIRST_SLOTS, 2 * slots)) {
            tables.add();
        }
        tables.update(group, OCCURRENCES, count -> 0);
        for (int slot = 0; slot < old.length; slot += WORDS) {
            if (old[slot + OCCURRENCES] > 0) {
                int place = tables.entry(find(old[slot + VALUE], old[slot + HASH]));
                System.arraycopy(old, slot, tables.words(), place, WORDS);
            }
        }
    }

    private long get(int slot, int word) {
        return tables.words()[tables.oldest() + slot * WORDS + word];
    }

    /** Returns the slot that has a value, or else the empty one where it belongs. */
    private int find(long value, long hash) {
        int mask = tables.size() - 1;
        int slot = (int) hash & mask;
        while (get(slot, OCCURRENCES) > 0 && !(get(slot, HASH) == hash && areEqual(get(slot, VALUE), value))) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean areEqual(long one, long other) {
        return hasHandles ? values.sameKey((int) one, values, (int) other) : ordinals.of(one) == ordinals.of(other);
    }

    @Override
    void remove(int group, long[] words, int entry) {
        tables.select(group);
        long[] table = tables.words();
        int hole = find(words[entry + VALUE], words[entry + HASH]);
        if (--table[tables.entry(hole) + OCCURRENCES] > 0) {
            return;
        }
        state[group * width]--;
        // A value that a search would no longer reach moves into the hole.
        int mask = tables.size() - 1;
        for (int slot = (hole + 1) & mask; get(slot, OCCURRENCES) > 0; slot = (slot + 1) & mask) {
            if (((slot - (int) get(slot, HASH)) & mask) >= ((slot - hole) & mask)) {
                System.arraycopy(table, tables.entry(slot), table, tables.entry(hole), WORDS);
                table[tables.entry(slot) + OCCURRENCES] = 0;
                hole = slot;
            }
        }
    }

    @Override
    void emit(int group, int index) {
        give(index, state[group * width]);
    }

    @Override
    void moveAdded(int group, LongUnaryOperator move) {
        if (slides()) {
            frames.update(group, VALUE, move);
        }
        tables.select(group);
        for (int slot = 0; slot < tables.size(); slot++) {
            if (get(slot, OCCURRENCES) > 0) {
                tables.words()[tables.entry(slot) + VALUE] = move.applyAsLong(get(slot, VALUE));
            }
        }
    }
}
