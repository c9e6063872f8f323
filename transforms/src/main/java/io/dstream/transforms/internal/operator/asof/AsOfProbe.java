package io.dstream.transforms.internal.operator.asof;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Run;
import io.dstream.Selection;
import io.dstream.internal.Scratch;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.transforms.internal.function.window.Ordinals;
import io.dstream.transforms.internal.function.window.RowPicks;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import io.dstream.transforms.internal.operator.asof.AsOfDirection.Way;
import java.util.BitSet;
import java.util.function.UnaryOperator;

/**
 * Finds the matches of one lane's left rows in an {@link AsOfIndex}. It remembers where it last found each key, and searches outward
 * from there, so left rows that come in order of time take a step or two.
 */
final class AsOfProbe implements UnaryOperator<Chunk> {
    /** Keys beyond so many share their hints, which costs only time. */
    private static final int MOST_HINTS = 1 << 15;

    private static final int FETCHED_AT_ONCE = 256;

    private final AsOfStage stage;
    private final AsOfIndex index;
    private final BitSet wanted;
    private final HashedKeys keys;
    private final WordColumn leftTimes;
    private final int[] hints;
    private final ColumnBuffer[] buffers;
    private final Selection unmatched = new Selection();
    private final Selection all = new Selection();
    private int[] matches = {};

    @SuppressWarnings("UnusedVariable") // Storing what was fetched keeps the compiler from dropping the loads.
    private long fetched;

    /** Takes which of the taken columns are read. */
    AsOfProbe(AsOfStage stage, AsOfIndex index, BitSet wanted, Run run) {
        this.stage = stage;
        this.index = index;
        this.wanted = wanted;
        this.keys = new HashedKeys(stage.left().keys());
        this.leftTimes =
                new WordColumn(stage.left().schema().field(stage.left().time()).type());
        this.hints = new int
                [Integer.highestOneBit(
                        MemoryBudget.of(run).chunkRows((int) Math.min(2L * index.starts.length, MOST_HINTS)))];
        this.buffers = stage.takenTypes().stream().map(ColumnBuffer::of).toArray(ColumnBuffer[]::new);
    }

    @Override
    public Chunk apply(Chunk left) {
        int size = left.size();
        matches = Scratch.atLeast(matches, size);
        all.selectAll(size);
        leftTimes.load(left.column(stage.left().time()), all.array());
        unmatched.clear();
        int[] groups = index.table.find(keys.encode(left));
        for (int from = 0; from < size; from += FETCHED_AT_ONCE) {
            fetch(groups, from, Math.min(from + FETCHED_AT_ONCE, size));
            match(groups, from, Math.min(from + FETCHED_AT_ONCE, size));
        }
        Column[] results = new Column[buffers.length];
        for (int taken = wanted.nextSetBit(0); taken >= 0; taken = wanted.nextSetBit(taken + 1)) {
            Column values = index.columns.column(stage.taken().get(taken));
            results[taken] = RowPicks.gather(values, matches, size, unmatched, buffers[taken]);
        }
        return stage.output().apply(left, results);
    }

    /** Brings the places where some searches start into cache, by loads that do not wait for each other. */
    private void fetch(int[] groups, int from, int to) {
        long sum = 0;
        for (int row = from; row < to && index.rows.length > 0; row++) {
            int hint = Math.min(hints[groups[row] & (hints.length - 1)], index.rows.length - 1);
            sum += index.times[hint] + index.rows[hint] + index.starts[Math.max(groups[row], 0)];
        }
        fetched = sum;
    }

    private void match(int[] groups, int from, int to) {
        Ordinals ordinals = new Ordinals(leftTimes.type);
        boolean isForward = stage.match().way() == Way.FORWARD;
        boolean isNearest = stage.match().way() == Way.NEAREST;
        boolean isLimited = stage.match().within() != null;
        boolean tiesComeAfter = isForward != stage.match().isStrict();
        int[] starts = index.starts;
        for (int row = from; row < to; row++) {
            int group = groups[row];
            int found = RowPicks.NONE;
            if (group != KeyHashTable.ABSENT && !leftTimes.nulls[row] && !ordinals.isNaN(leftTimes.words[row])) {
                long time = ordinals.of(leftTimes.words[row]);
                int start = starts[group];
                int end = starts[group + 1];
                int hint = Math.min(Math.max(hints[group & (hints.length - 1)], start), end);
                int after = tiesComeAfter && time == Long.MIN_VALUE
                        ? start
                        : firstAbove(index.times, tiesComeAfter ? time - 1 : time, start, end, hint);
                hints[group & (hints.length - 1)] = after;
                int place = isNearest ? nearest(time, start, end, after) : isForward ? after : after - 1;
                if (place >= start
                        && place < end
                        && (!isLimited || stage.timeline().areWithinReach(time, index.times[place]))) {
                    found = index.rows[place];
                }
            }
            matches[row] = Math.max(found, 0);
            if (found == RowPicks.NONE) {
                unmatched.add(row);
            }
        }
    }

    /** Returns the nearer of the last place that a backward search takes and the first with a later time, given the one after the former. */
    private int nearest(long time, int start, int end, int after) {
        long[] times = index.times;
        int later = stage.match().isStrict() ? firstAbove(times, time, start, end, after) : after;
        boolean takesLater = after == start
                || (later < end && stage.timeline().isNearerToLater(times[after - 1], time, times[later]));
        return takesLater ? later : after - 1;
    }

    /** Returns the first place in a range whose time is above a bound, or its end, by doubling steps from a hint and then halving. */
    private static int firstAbove(long[] times, long bound, int start, int end, int hint) {
        int low = hint;
        int high = hint;
        for (int step = 1; high < end && times[high] <= bound; step *= 2) {
            low = high + 1;
            high = Math.min(high + step, end);
        }
        for (int step = 1; low > start && times[low - 1] > bound; step *= 2) {
            high = low - 1;
            low = Math.max(low - step, start);
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (times[middle] <= bound) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
