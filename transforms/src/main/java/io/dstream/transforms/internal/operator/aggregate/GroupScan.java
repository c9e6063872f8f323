package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.LongColumn;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.hash.KeyDecoder;
import io.dstream.internal.pipeline.MorselSource;
import io.dstream.transforms.internal.function.aggregate.TotalsBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The totals of tables in memory, in order of first appearance. Each table has its groups in that order, so those that first
 * appear in some stretch of rows are a range of each. That is a morsel, and its lane interleaves the ranges.
 */
final class GroupScan implements MorselSource {
    /** A lane has a bit for each row of a stretch. */
    private static final int LONGEST_STRETCH = 1 << 19;

    private final List<GroupTable> tables;
    private final GroupLayout layout;
    private final int lanes;
    private final Progress.Rows unread;
    private final double rowsOfGroup;

    /** For each table, its first group that has not been claimed. */
    private final int[] next;

    private int hugeMorsels;

    GroupScan(List<GroupTable> tables, GroupLayout layout, MemoryBudget budget, Progress.Rows unread) {
        this.unread = unread;
        long groups = 0;
        for (GroupTable table : tables) {
            groups += table.size();
        }
        this.rowsOfGroup = (double) unread.left() / (double) Math.max(groups, 1);
        this.tables = tables;
        this.layout = layout;
        this.lanes = budget.ringSlots(2L * layout.totals.size());
        this.next = new int[tables.size()];
    }

    @Override
    public Schema schema() {
        return layout.totals;
    }

    @Override
    public int lanes() {
        return lanes;
    }

    @Override
    public Reader newReader() {
        return new InterleavingReader();
    }

    @Override
    public boolean isFull() {
        return hugeMorsels > 0;
    }

    /** Later steps can use the memory. */
    @Override
    public void end() {
        tables.forEach(GroupTable::release);
    }

    /** It serves one pass, and the tables are filled again for the next. */
    @Override
    public void rewind() {}

    /** Returns the first row of the group so many after a table's next, or the largest long if there is none. */
    private long firstRowAhead(int table, int groups) {
        GroupTable own = tables.get(table);
        return groups < own.size() - next[table] ? own.firstRow(next[table] + groups) : Long.MAX_VALUE;
    }

    private long leastRowAhead(int groups) {
        long least = Long.MAX_VALUE;
        for (int table = 0; table < next.length; table++) {
            least = Math.min(least, firstRowAhead(table, groups));
        }
        return least;
    }

    /** Counts a table's unclaimed groups, which are at most so many, that first appear before a row. */
    private int groupsBefore(int table, long row, int most) {
        int low = 0;
        for (int high = most; low < high; ) {
            int middle = (low + high) >>> 1;
            if (firstRowAhead(table, middle) < row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private final class InterleavingReader implements Reader {
        private final int[] from = new int[next.length];
        private final int[] to = new int[next.length];
        private final BitSet withoutNumbers = Request.allColumns(layout.totals).get(0, layout.firstRowPosition());
        private KeyDecoder decoder = new KeyDecoder();
        private TotalsBuffer totals = new TotalsBuffer(layout.totals);
        private ChunkBuffer ordered = new ChunkBuffer(layout.totals, withoutNumbers);
        private long firstRow;
        private boolean isHuge;
        private long[] bits = {};
        private int[] ranks = {};
        private int[] order = {};

        @Override
        public boolean claim() {
            firstRow = leastRowAhead(0);
            if (firstRow == Long.MAX_VALUE) {
                return false;
            }
            int ofEach = Math.max(layout.resultsAtOnce / next.length, 1);
            long end = Math.min(leastRowAhead(ofEach), firstRow + LONGEST_STRETCH);
            long bytes = select(end, ofEach);
            while (bytes > layout.resultBytes && end > firstRow + 1) {
                end = firstRow + (end - firstRow) / 2;
                bytes = select(end, ofEach);
            }
            System.arraycopy(to, 0, next, 0, next.length);
            isHuge = bytes > layout.resultBytes;
            hugeMorsels += isHuge ? 1 : 0;
            return true;
        }

        /** Selects the groups that first appear before a row, and returns the bytes of their totals. */
        private long select(long end, int mostOfEach) {
            long bytes = 0;
            for (int table = 0; table < next.length; table++) {
                from[table] = next[table];
                to[table] = next[table] + groupsBefore(table, end, mostOfEach);
                bytes += tables.get(table).resultBytes(from[table], to[table]);
            }
            return bytes;
        }

        @Override
        public Chunk output() {
            totals.clear();
            int size = 0;
            int ranges = 0;
            for (int table = 0; table < next.length; table++) {
                if (from[table] < to[table]) {
                    tables.get(table).appendTotals(from[table], to[table], decoder, totals);
                    size += to[table] - from[table];
                    ranges++;
                }
            }
            unread.complete(Math.round(size * rowsOfGroup));
            Chunk rows = totals.chunk(size);
            return ranges == 1
                    ? rows
                    : ordered.gather(rows, orderOf((LongColumn) rows.column(layout.firstRowPosition())), size);
        }

        /** No two groups have the same first row, so a group's place is the count of the bits set before its own. */
        private int[] orderOf(LongColumn rows) {
            if (bits.length == 0) {
                bits = new long[LONGEST_STRETCH / Long.SIZE];
                ranks = new int[bits.length];
            }
            order = order.length < rows.size() ? new int[2 * rows.size()] : order;
            int words = setBits(rows);
            for (int word = 1; word < words; word++) {
                ranks[word] = ranks[word - 1] + Long.bitCount(bits[word - 1]);
            }
            for (int index = 0; index < rows.size(); index++) {
                int bit = (int) (rows.raw(index) - firstRow);
                order[ranks[bit >> 6] + Long.bitCount(bits[bit >> 6] & ((1L << bit) - 1))] = index;
            }
            Arrays.fill(bits, 0, words, 0);
            return order;
        }

        /** Returns the number of words that it may have changed. */
        private int setBits(LongColumn rows) {
            int last = 0;
            for (int index = 0; index < rows.size(); index++) {
                int bit = (int) (rows.raw(index) - firstRow);
                bits[bit >> 6] |= 1L << bit;
                last = Math.max(last, bit);
            }
            return last / Long.SIZE + 1;
        }

        /** Or every lane would soon keep room for the largest group. */
        @Override
        public void finish() {
            if (isHuge) {
                hugeMorsels--;
                decoder = new KeyDecoder();
                totals = new TotalsBuffer(layout.totals);
                ordered = new ChunkBuffer(layout.totals, withoutNumbers);
            }
        }
    }
}
