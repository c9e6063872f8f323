package io.dstream.transforms.compare;

import io.dstream.Chunk;
import io.dstream.Dstream;

/** Walks two scans in step, taking as many rows at a time as both have at hand. */
final class ByPosition {
    private final Side left;
    private final Side right;
    private final EqualOptions options;
    private final Tally tally;

    ByPosition(Dstream left, Dstream right, EqualOptions options) {
        this.left = new Side(left);
        this.right = new Side(right);
        this.options = options;
        this.tally = new Tally(left.schema(), right.schema(), options);
    }

    EqualReport compare() {
        for (int size = rowsAtHand(); size > 0; size = rowsAtHand()) {
            long rowsBefore = left.taken;
            Chunk leftRows = left.take(size);
            Chunk rightRows = right.take(size);
            tally.addCells(leftRows, rightRows, rowsBefore);
            for (int row = 0; options.segments() && row < size; row++) {
                boolean startsOnOneSide = left.changesSegment(leftRows, row) != right.changesSegment(rightRows, row);
                if (startsOnOneSide && rowsBefore + row > 0) {
                    tally.addBoundary(rowsBefore + row);
                }
            }
        }
        return tally.report(left.countToEnd(), right.countToEnd());
    }

    private int rowsAtHand() {
        return Math.min(left.rowsAtHand(), right.rowsAtHand());
    }

    private static final class Side {
        private final Dstream scan;
        private int position;
        private int size;
        private long taken;
        private long segment;

        Side(Dstream scan) {
            this.scan = scan;
        }

        /** Returns 0 only at the end. */
        int rowsAtHand() {
            if (position == size && scan.next()) {
                position = 0;
                size = scan.chunk().size();
            }
            return size - position;
        }

        Chunk take(int rows) {
            position += rows;
            taken += rows;
            return scan.chunk().slice(position - rows, position);
        }

        /** Must be asked of every row, in order. */
        boolean changesSegment(Chunk rows, int row) {
            long previous = segment;
            segment = rows.schema().isSegmented() ? rows.segments().raw(row) : 0;
            return segment != previous;
        }

        long countToEnd() {
            for (int rows = rowsAtHand(); rows > 0; rows = rowsAtHand()) {
                take(rows);
            }
            return taken;
        }
    }
}
