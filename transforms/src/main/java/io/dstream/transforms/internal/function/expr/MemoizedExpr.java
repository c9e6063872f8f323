package io.dstream.transforms.internal.function.expr;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.RowException;
import io.dstream.Type;
import java.util.Arrays;

/**
 * The value of a {@link CapturedExpr} that has lambdas of its own. Elements may be taken in many batches, and computing it
 * anew for each would multiply the time at every level. So it is computed for all rows of the lists at once, and kept.
 */
public final class MemoizedExpr implements BoundExpr {
    private final BoundExpr bound;
    private final ColumnBuffer values;

    /** 1 for each row that the values are right for. */
    private byte[] known = {};

    private long chunkNumber = -1;

    /** Whether a row failed that the guards inside the lambda may yet keep out. */
    private boolean hasBadRow;

    public MemoizedExpr(BoundExpr bound) {
        this.bound = bound;
        this.values = ColumnBuffer.of(bound.type());
    }

    @Override
    public Type type() {
        return bound.type();
    }

    @Override
    public ValueVector evaluate(EvalScope scope) {
        if (chunkNumber != scope.chunkNumber()) {
            chunkNumber = scope.chunkNumber();
            hasBadRow = false;
            compute(scope);
        } else if (!hasBadRow && !knowsActiveRows(scope)) {
            compute(scope);
        }
        return hasBadRow ? bound.evaluate(scope) : ValueVector.of(values.column());
    }

    private boolean knowsActiveRows(EvalScope scope) {
        return known.length == scope.size() && scope.letsThroughOnly(known);
    }

    private void compute(EvalScope scope) {
        Runnable giveBack = scope.checkpoint();
        known = new byte[0];
        byte[] rows = Arrays.copyOf(scope.liftGuard(), scope.size());
        try {
            Column result = bound.evaluate(scope).column();
            values.clear();
            scope.limit(values);
            values.append(result, 0, scope.size());
            known = rows;
        } catch (RowException bad) {
            hasBadRow = true;
        }
        giveBack.run();
    }
}
