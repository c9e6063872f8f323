package io.dstream.transforms.compare;

import io.dstream.Chunk;
import io.dstream.Run;
import java.util.BitSet;

/** Walks two scans in step, taking as many rows at a time as both have at hand. */
final class ByPosition implements Alignment {
    private final Walk left;
    private final Walk right;
    private final boolean comparesSegments;
    private final Reordering reordering;
    private long rowsBefore;
    private long changedBoundaries;
    private long firstChangedBoundary;

    ByPosition(Columns columns, SideScan left, SideScan right, boolean comparesSegments, Run run) {
        this.left = new Walk(left);
        this.right = new Walk(right);
        this.comparesSegments = comparesSegments;
        this.reordering = new Reordering(columns, run);
    }

    @Override
    public boolean next(RowPairs pairs) {
        int leftRows = left.rowsAtHand();
        int rightRows = right.rowsAtHand();
        boolean hasBoth = leftRows > 0 && rightRows > 0;
        int size = Math.min(hasBoth ? Math.min(leftRows, rightRows) : leftRows + rightRows, RowPairs.CAPACITY);
        for (int row = 0; comparesSegments && hasBoth && row < size; row++) {
            boolean startsOnOneSide = left.changesSegment(row) != right.changesSegment(row);
            if (startsOnOneSide && rowsBefore + row > 0 && changedBoundaries++ == 0) {
                firstChangedBoundary = rowsBefore + row + 1;
            }
        }
        pairs.startOver(left.take(Math.min(size, leftRows)), right.take(Math.min(size, rightRows)));
        for (int row = 0; row < size; row++) {
            pairs.add(leftRows > 0 ? row : RowPairs.NONE, rightRows > 0 ? row : RowPairs.NONE);
        }
        rowsBefore += size;
        return size > 0;
    }

    @Override
    public void observe(RowPairs pairs, BitSet differing) {
        reordering.add(pairs, differing);
    }

    @Override
    public void finish(Tally tally) {
        tally.changedBoundaries = changedBoundaries;
        tally.firstChangedBoundary = firstChangedBoundary;
        tally.onlyOrderDiffers = reordering.explainsAll();
    }

    @Override
    public void close() {
        reordering.close();
    }

    private static final class Walk {
        private final SideScan table;
        private int position;
        private int size;
        private long segment;

        Walk(SideScan table) {
            this.table = table;
        }

        /** Returns 0 only at the end. */
        int rowsAtHand() {
            if (position == size && table.next()) {
                position = 0;
                size = table.chunk().size();
            }
            return size - position;
        }

        Chunk take(int rows) {
            position += rows;
            return rows == 0 ? Chunk.empty(table.schema()) : table.chunk().slice(position - rows, position);
        }

        /** Must be asked of every row at hand, in order, before it is taken. */
        boolean changesSegment(int row) {
            long previous = segment;
            segment = table.segment(position + row);
            return segment != previous;
        }
    }
}
