package io.dstream.transforms.internal.operator.join.range;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.transforms.internal.operator.join.table.JoinTable;
import io.dstream.transforms.internal.operator.join.table.RowPages;
import io.dstream.transforms.internal.operator.join.table.RowsByKey;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * Finds the held rows of a key that meet one or two bounds, in logarithmic time for the search and for each row found, however
 * the ranges overlap. Each key's rows are sorted by the first bound, so those that meet it come first, and a {@link MinTree} passes
 * over those among them that miss the second. Any number of threads may search it.
 */
public final class RangeIndex {
    private static final int BUILT_AT_ONCE = 1024;

    /** So many searches go in step, so that their cache misses overlap. */
    private static final int SEARCHED_AT_ONCE = 64;

    private final BoundScale[] scales;

    /** For each key, where its places start, and then where the last one's end. */
    private final int[] starts;

    // For each place: its row, its first value, and the least second value of its key up to there.
    private final int[] rows;
    private final long[] firsts;
    private final long[] leastSeconds;

    private final MinTree seconds;

    /** Indexes a table with some columns, which is the right one of the bounds. */
    public RangeIndex(JoinTable table, Schema schema, List<Bound> bounds, Run run) {
        RowsByKey groups = table.rowsByKey();
        int size = groups.size();
        int[] places = new int[size];
        groups.copyRows(0, places, 0, size);
        this.scales = new BoundScale[bounds.size()];
        this.starts = new int[table.keys() + 1];
        this.rows = places.clone();
        long[][] values = new long[2][size];
        for (int index = 0; index < scales.length; index++) {
            Bound bound = bounds.get(index);
            scales[index] = new BoundScale(bound, schema.field(bound.right()).type(), size);
            read(table, places, bound, scales[index], values[index], run);
        }
        this.firsts = values[0];
        this.leastSeconds = values[1];
        long[] secondOfRow = dropNulls(groups, table.size());
        PairSorter sorter = new PairSorter(firsts, rows);
        long[] secondOfPlace = new long[starts[table.keys()]];
        for (int key = 0; key < table.keys(); key++) {
            sorter.sort(starts[key], starts[key + 1]);
            long least = Long.MAX_VALUE;
            for (int place = starts[key]; place < starts[key + 1]; place++) {
                secondOfPlace[place] = secondOfRow[rows[place]];
                least = Math.min(least, secondOfPlace[place]);
                leastSeconds[place] = least;
            }
        }
        this.seconds = new MinTree(secondOfPlace);
        table.charge((long) Integer.BYTES * (starts.length + size) + (3L * Long.BYTES + 2) * size);
    }

    /** Reads the values of one bound at all places, and puts -1 for the rows in which it is null. */
    private void read(JoinTable table, int[] places, Bound bound, BoundScale scale, long[] values, Run run) {
        if (scale.isRanked()) {
            visit(table, places, bound, run, (chunk, first) -> table.charge(scale.addToRanks(chunk)));
            scale.sortRanks();
        }
        BoundScale.Reader reader = scale.newRightReader();
        long[] some = new long[BUILT_AT_ONCE];
        visit(table, places, bound, run, (chunk, first) -> {
            int[] marks = Arrays.copyOfRange(rows, first, first + chunk.size());
            reader.read(chunk, some, marks);
            System.arraycopy(some, 0, values, first, chunk.size());
            System.arraycopy(marks, 0, rows, first, chunk.size());
        });
    }

    private static void visit(JoinTable table, int[] places, Bound bound, Run run, ObjIntConsumer<Chunk> visitor) {
        BitSet column = new BitSet();
        column.set(bound.right());
        RowPages.Gatherer gatherer = table.newGatherer(column);
        long fitting = MemoryBudget.of(run).slot() / (table.widestRow() + Long.BYTES);
        int step = (int) Math.max(1, Math.min(fitting, BUILT_AT_ONCE));
        for (int from = 0; from < places.length; from += step) {
            RunContext.of(run).checkpoint();
            int[] some = Arrays.copyOfRange(places, from, Math.min(from + step, places.length));
            visitor.accept(gatherer.gather(some, some.length), from);
        }
    }

    /** Closes the gaps of the rows that cannot match, and returns the second value of each row. */
    private long[] dropNulls(RowsByKey groups, int heldRows) {
        long[] secondOfRow = new long[heldRows];
        int kept = 0;
        for (int key = 0; key < starts.length - 1; key++) {
            for (int place = groups.start(key); place < groups.start(key + 1); place++) {
                if (rows[place] >= 0) {
                    secondOfRow[rows[place]] = leastSeconds[place];
                    firsts[kept] = firsts[place];
                    rows[kept++] = rows[place];
                }
            }
            starts[key + 1] = kept;
        }
        return secondOfRow;
    }

    /** Returns a search for one lane. It lists a row's candidates in an order of its own. */
    public Candidates newSearch() {
        return new Search();
    }

    private final class Search implements Candidates {
        private final BoundScale.Reader[] readers =
                Arrays.stream(scales).map(BoundScale::newLeftReader).toArray(BoundScale.Reader[]::new);
        private final int[] lengths = new int[SEARCHED_AT_ONCE];

        // For each row: its limits, of which a missing second is 0 like the values, and the places that meet the first.
        private long[][] limits = {};
        private int[] lows = {};
        private int[] highs = {};

        private long limit;
        private int low;
        private int place;

        @Override
        public void prepare(Chunk chunk, int[] keys) {
            int size = chunk.size();
            if (lows.length < size) {
                lows = new int[size + size / 4];
                highs = new int[lows.length];
                limits = new long[2][lows.length];
            }
            for (int index = 0; index < readers.length; index++) {
                readers[index].read(chunk, limits[index], keys);
            }
            for (int from = 0; from < size; from += SEARCHED_AT_ONCE) {
                search(keys, from, Math.min(SEARCHED_AT_ONCE, size - from));
            }
        }

        /** Halves without branching on a comparison, which would be mispredicted half of the time. */
        private void search(int[] keys, int from, int count) {
            long[] most = limits[0];
            int longest = 0;
            for (int index = 0; index < count; index++) {
                int key = keys[from + index];
                lows[from + index] = key < 0 ? 0 : starts[key];
                highs[from + index] = lows[from + index];
                lengths[index] = starts[key + 1] - lows[from + index];
                longest |= lengths[index];
            }
            for (; longest > 0; longest >>>= 1) {
                for (int index = 0; index < count; index++) {
                    int length = lengths[index];
                    if (length > 0) {
                        int half = length >>> 1;
                        int high = highs[from + index];
                        highs[from + index] =
                                high + ((length - half) & atMost(firsts[high + half], most[from + index]));
                        lengths[index] = half;
                    }
                }
            }
        }

        /** Returns -1 if one long is at most another, and else 0. */
        private static int atMost(long one, long other) {
            long difference = other - one;
            return (int) ~((difference ^ ((other ^ one) & (difference ^ other))) >> 63);
        }

        @Override
        public void start(int row) {
            limit = limits[1][row];
            low = lows[row];
            place = highs[row] - 1;
        }

        @Override
        public boolean hasNext() {
            return place >= low && leastSeconds[place] <= limit;
        }

        @Override
        public int next(int[] heldRows, int from, int to) {
            int at = from;
            for (; at < to && hasNext(); at++) {
                place = seconds.lastAtMost(limit, place);
                heldRows[at] = rows[place--];
            }
            return at;
        }
    }
}
