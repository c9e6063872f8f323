package io.dstream.transforms.internal.function.type;

import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.SelectionKernel;
import io.dstream.transforms.internal.function.expr.ValueVector;
import org.jspecify.annotations.Nullable;

/**
 * Orders floats against a constant by the sign of their difference, in half the time of a {@link RangeKernel}.
 *
 * @param bound the lowest float that is not below, which for zero is -0.0
 * @param flip 0 to keep the rows below it, or 1 to keep the others, which include NaN
 */
record FloatBelowKernel(double bound, int flip) implements SelectionKernel {
    /** Returns null for a test of equality, or a constant that is not finite. */
    static @Nullable FloatBelowKernel of(Operator operator, double constant) {
        if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL || !Double.isFinite(constant)) {
            return null;
        }
        double bound =
                operator == Operator.LESS || operator == Operator.GREATER_OR_EQUAL ? constant : Math.nextUp(constant);
        boolean keepsBelow = operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL;
        return new FloatBelowKernel(bound == 0 ? -0.0 : bound, keepsBelow ? 0 : 1);
    }

    @Override
    public long test(ValueVector[] arguments, int[] rows, int from, int to) {
        ValueVector floats = arguments[0];
        long below = 0;
        for (int index = from; index < to; index++) {
            below |= isBelow(floats.doubleAt(rows[index])) << (index - from);
        }
        return below ^ -flip;
    }

    @Override
    public boolean testAll(ValueVector[] arguments, boolean negated, long[] out, int size) {
        ValueVector floats = arguments[0];
        long change = negated ? flip ^ 1 : flip;
        for (int row = 0; row < size; row++) {
            out[row] = isBelow(floats.doubleAt(row)) ^ change;
        }
        return true;
    }

    /** The bits of a NaN come without a sign. */
    private long isBelow(double value) {
        return Double.doubleToLongBits(value - bound) >>> 63;
    }
}
