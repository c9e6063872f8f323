package io.dstream.internal.sort;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.pipeline.MorselSource;
import io.dstream.internal.spill.RowPage;
import io.dstream.internal.spill.RowPageCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs, with a morsel for each range of keys. A lane copies the range's slice of every run into a page, and sorts that
 * while it is in cache, which is faster than a tree of losers. The runs are divided among the turns, so each is read in order.
 *
 * <p>The runs may be those of several inputs, which are then cut at the same keys but sorted apart.
 */
abstract class RangeMerge implements MorselSource {
    private static final int MAX_TURNS_USED = 16;
    private static final int CACHE_LINE = 64;

    /** Slices are too short for the processor to see that each is read in order. */
    private static final int FETCHED_AT_ONCE = 1024;

    final MergeSizes sizes;

    private final Schema schema;
    private final List<SortedRun> runs = new ArrayList<>();

    /** Where the runs of each input start among all, and then where the last one's end. */
    private final int[] inputStarts;

    private final int bufferBytes;
    private final int turns;

    private @Nullable KeyRanges ranges;
    private RowPageCursor[] cursors = {};

    /** For each run, the bytes that have been taken from it. */
    private long[] taken = {};

    private long bytesUnderWay;

    RangeMerge(Schema schema, List<List<SortedRun>> inputs, MergeSizes sizes, int bufferBytes, Run run) {
        this.schema = schema;
        this.inputStarts = new int[inputs.size() + 1];
        for (int input = 0; input < inputs.size(); input++) {
            runs.addAll(inputs.get(input));
            inputStarts[input + 1] = runs.size();
        }
        this.sizes = sizes;
        this.bufferBytes = bufferBytes;
        this.turns = Math.min(Math.min(run.settings().threads(), MAX_TURNS_USED), runs.size());
    }

    @Override
    public final Schema schema() {
        return schema;
    }

    @Override
    public final int lanes() {
        return sizes.lanes();
    }

    @Override
    public final int turns() {
        return turns;
    }

    @Override
    public final boolean isFull() {
        return bytesUnderWay >= (long) sizes.lanes() * sizes.largeRangeBytes();
    }

    @Override
    public final void rewind() {
        ranges = null;
        cursors = new RowPageCursor[0];
        bytesUnderWay = 0;
    }

    @Override
    public final void close() {
        rewind();
    }

    private KeyRanges ranges() {
        if (ranges == null) {
            cursors = new RowPageCursor[runs.size()];
            for (int index = 0; index < cursors.length; index++) {
                cursors[index] = runs.get(index).readRecords(bufferBytes);
            }
            taken = new long[cursors.length];
            ranges = new KeyRanges(runs, sizes, bufferBytes);
        }
        return ranges;
    }

    /** Gathers and sorts the records of one range after another. */
    abstract class RangeReader implements Reader {
        RowPage page = new RowPage();

        /** The size of the records of all earlier ranges, once the turns are taken. */
        long bytesBefore;

        private final PageSorter[] sorters = new PageSorter[inputStarts.length - 1];

        /** For each turn, where the slices of each input start in the page, and then where they end. Turns come in any order. */
        private final int[][] bounds = new int[turns][inputStarts.length];

        private KeyRanges.@Nullable Range range;

        @SuppressWarnings("UnusedVariable") // Storing what was fetched keeps the compiler from dropping the loads.
        private int fetched;

        final KeyRanges.Range range() {
            return Objects.requireNonNull(range);
        }

        @Override
        public boolean claim() {
            range = ranges().next();
            bytesUnderWay += range == null ? 0 : range.likelyBytes();
            page.clear();
            bytesBefore = 0;
            return range != null;
        }

        @Override
        public final void takeTurn(int turn) {
            bounds[turn][0] = page.used;
            for (int input = 0; input < sorters.length; input++) {
                for (int run = firstRunOf(input, turn), end = firstRunOf(input, turn + 1); run < end; run++) {
                    bytesBefore += taken[run];
                    takeSlice(run, range());
                }
                bounds[turn][input + 1] = page.used;
            }
        }

        private int firstRunOf(int input, int turn) {
            return inputStarts[input] + (int) ((long) (inputStarts[input + 1] - inputStarts[input]) * turn / turns);
        }

        private void takeSlice(int run, KeyRanges.Range upTo) {
            RowPageCursor cursor = cursors[run];
            while (cursor.hasRecord()) {
                int from = cursor.record;
                int limit =
                        run == upTo.lastRun() ? (int) Math.min(cursor.end, from + upTo.end() - taken[run]) : cursor.end;
                int length = endOfSlice(cursor.bytes, from, limit, upTo.lastKey(), run <= upTo.lastRun()) - from;
                if (length == 0) {
                    return;
                }
                page.reserve(length, sizes.largeRangeBytes());
                page.append(cursor.bytes, from, length);
                cursor.record += length;
                taken[run] += length;
            }
        }

        /** Returns the start of the first record that lies beyond a key, or reaches beyond a limit. */
        private int endOfSlice(byte[] bytes, int from, int limit, long[] key, boolean takesTies) {
            int record = from;
            for (int fetchedTo = from + 1;
                    RowPage.isWhole(bytes, record, limit);
                    record += RowPage.length(bytes, record)) {
                int word = 0;
                while (word < key.length && RowPage.keyWord(bytes, record, word) == key[word]) {
                    word++;
                }
                if (word == key.length ? !takesTies : RowPage.keyWord(bytes, record, word) > key[word]) {
                    break;
                }
                if (record >= fetchedTo) {
                    fetchedTo = Math.min(record + FETCHED_AT_ONCE, limit);
                    fetch(bytes, record, fetchedTo);
                }
            }
            return record;
        }

        private void fetch(byte[] bytes, int from, int to) {
            int sum = 0;
            for (int at = from; at < to; at += CACHE_LINE) {
                sum += bytes[at];
            }
            fetched = sum;
        }

        /** Sorts the slices of an input. They are taken in the order of the runs, which makes the merge stable. */
        final PageSorter sort(int input) {
            if (sorters[input] == null) {
                sorters[input] = new PageSorter();
            }
            sorters[input].start(page.bytes);
            for (int[] ofTurn : bounds) {
                sorters[input].add(ofTurn[input], ofTurn[input + 1]);
            }
            sorters[input].sort();
            return sorters[input];
        }

        @Override
        public final void finish() {
            bytesUnderWay -= range().likelyBytes();
            range = null;
            if (page.used > sizes.largeRangeBytes()) {
                page = new RowPage();
                Arrays.fill(sorters, null);
                dropBuffers();
            }
        }

        /** Frees what a huge range has made huge. */
        abstract void dropBuffers();
    }
}
