package io.dstream.transforms.eval;

import io.dstream.Column;
import io.dstream.Type;
import io.dstream.expr.Operator;

/** Orders single values as the comparisons of expressions do, with null last. Not for use by two threads. */
public final class ValueOrder {
    private static final Comparison LESS = Comparison.of(Operator.LESS);

    private final long[] outcome = new long[1];

    /** Creates an order. */
    public ValueOrder() {}

    /** Tells whether two types measure the same thing, as any two numbers do. */
    public static boolean canCompare(Type left, Type right) {
        return Types.areComparable(left, right);
    }

    /** Tells whether the first row of one column comes before that of another. */
    public boolean isBefore(Column left, Column right) {
        if (left.isNull(0) || right.isNull(0)) {
            return !left.isNull(0);
        }
        LESS.test(Values.repeating(left), Values.repeating(right), outcome, 1);
        return outcome[0] != 0;
    }
}
