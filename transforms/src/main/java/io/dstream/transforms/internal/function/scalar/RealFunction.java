package io.dstream.transforms.internal.function.scalar;

import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.ValueVector;

/** The functions of one float that share a loop, since choosing among them costs little beside computing them. */
public enum RealFunction implements Kernel {
    LOG2,
    LOG1P,
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN,
    DEGREES,
    RADIANS;

    private static final double LOG_OF_2 = Math.log(2);

    @Override
    public void run(KernelCall batch) {
        ValueVector values = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            if (!batch.isActive(row)) {
                continue;
            }
            double x = values.doubleAt(row);
            out[row] = switch (this) {
                case LOG2 -> log2(x);
                case LOG1P -> Math.log1p(x);
                case SIN -> Math.sin(x);
                case COS -> Math.cos(x);
                case TAN -> Math.tan(x);
                case ASIN -> Math.atan2(x, otherLeg(x));
                case ACOS -> Math.atan2(otherLeg(x), x);
                case ATAN -> Math.atan(x);
                case DEGREES -> Math.toDegrees(x);
                case RADIANS -> Math.toRadians(x);
            };
        }
    }

    /** Returns the root of 1 - x * x. The JDK's own {@code asin} and {@code acos} are native calls that take eight times as long. */
    private static double otherLeg(double x) {
        return Math.sqrt(Math.fma(-x, x, 1));
    }

    /** Takes out the nearest power of two first, so that the result for such a power is whole. */
    private static double log2(double x) {
        int exponent = Math.getExponent(x * Math.sqrt(2));
        return exponent + Math.log(Math.scalb(x, -exponent)) / LOG_OF_2;
    }
}
