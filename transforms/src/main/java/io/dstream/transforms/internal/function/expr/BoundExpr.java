package io.dstream.transforms.internal.function.expr;

import io.dstream.Type;

/** A part of an expression whose types are settled. It may keep parsers and the like, so it is for one thread. */
public interface BoundExpr {
    Type type();

    /**
     * Returns a value for each row of the scope, which the caller releases. The values of rows that a guard has
     * excluded are arbitrary, and those rows never fail.
     */
    ValueVector evaluate(EvalScope scope);

    /**
     * Moves those of the first rows in which this bool is true to the front, and returns their number. The rows rise, and
     * the guards let them through. No other row can fail.
     */
    default int select(EvalScope scope, int[] rows, int count) {
        ValueVector bools = scope.evaluateFor(this, rows, count);
        int kept = RowLists.keepTrue(bools, rows, count);
        scope.release(bools);
        return kept;
    }

    /** Tells whether some row could make it fail. If not, it may be computed for more rows or fewer with no one noticing. */
    default boolean canFail() {
        return true;
    }
}
