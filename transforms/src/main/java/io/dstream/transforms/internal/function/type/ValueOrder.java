package io.dstream.transforms.internal.function.type;

import io.dstream.Column;
import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.ValueVector;

/** Orders single values as the comparisons of expressions do, with null last. Not for use by two threads. */
public final class ValueOrder {
    private static final ComparisonKernel LESS = ComparisonKernel.of(Operator.LESS);

    private final long[] outcome = new long[1];

    /** Tells whether the first row of one column comes before that of another. */
    public boolean isBefore(Column left, Column right) {
        if (left.isNull(0) || right.isNull(0)) {
            return !left.isNull(0);
        }
        LESS.test(ValueVector.repeating(left), ValueVector.repeating(right), outcome, 1);
        return outcome[0] != 0;
    }
}
