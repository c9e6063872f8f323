package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.spill.RowBuffer;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;

/** Rows of both sides that are put aside, in any number, until all have been seen. */
final class DeferredRows implements AutoCloseable {
    private final ComparedColumns columns;
    private final Run run;
    private final RowBuffer left;
    private final RowBuffer right;
    private final RowBatcher toLeft;
    private final RowBatcher toRight;

    DeferredRows(ComparedColumns columns, Run run) {
        Schema leftSchema = columns.schema(Side.LEFT);
        Schema rightSchema = columns.schema(Side.RIGHT);
        this.columns = columns;
        this.run = run;
        left = new RowBuffer(leftSchema, Request.allColumns(leftSchema), run);
        right = new RowBuffer(rightSchema, Request.allColumns(rightSchema), run);
        toLeft = new RowBatcher(leftSchema, left::add);
        toRight = new RowBatcher(rightSchema, right::add);
    }

    /** Takes so many pairs from one on. On each side, their rows must follow each other or all be absent. */
    void add(RowPairs pairs, int pair, int count) {
        toLeft.add(pairs.left, pairs.leftRows[pair], count);
        toRight.add(pairs.right, pairs.rightRows[pair], count);
    }

    /** Pairs off the rows that are equal, and hands over the others. */
    void cancelEqual(UnpairedRows leftovers) {
        toLeft.flush();
        toRight.flush();
        if (left.size() + right.size() > 0) {
            EqualRowMatcher.cancel(left.rows(), right.rows(), columns, leftovers, run);
        }
    }

    @Override
    public void close() {
        left.close();
        right.close();
    }
}
