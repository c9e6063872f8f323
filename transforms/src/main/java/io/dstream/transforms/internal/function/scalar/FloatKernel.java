package io.dstream.transforms.internal.function.scalar;

import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.ValueVector;

/** Arithmetic on floats, by IEEE 754. It never fails. */
record FloatKernel(Operator operator) implements Kernel {
    @Override
    public boolean canFail() {
        return false;
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector left = batch.argument(0);
        ValueVector right = batch.argument(1);
        double[] out = batch.doubles();
        switch (operator) {
            case ADD -> add(left, right, out, batch.size());
            case SUBTRACT -> subtract(left, right, out, batch.size());
            case MULTIPLY -> multiply(left, right, out, batch.size());
            case DIVIDE -> divide(left, right, out, batch.size());
            case FLOOR_DIVIDE -> floorDivide(left, right, out, batch.size());
            default -> modulo(left, right, out, batch.size());
        }
    }

    private static void add(ValueVector left, ValueVector right, double[] out, int size) {
        for (int row = 0; row < size; row++) {
            out[row] = left.doubleAt(row) + right.doubleAt(row);
        }
    }

    private static void subtract(ValueVector left, ValueVector right, double[] out, int size) {
        for (int row = 0; row < size; row++) {
            out[row] = left.doubleAt(row) - right.doubleAt(row);
        }
    }

    private static void multiply(ValueVector left, ValueVector right, double[] out, int size) {
        for (int row = 0; row < size; row++) {
            out[row] = left.doubleAt(row) * right.doubleAt(row);
        }
    }

    private static void divide(ValueVector left, ValueVector right, double[] out, int size) {
        for (int row = 0; row < size; row++) {
            out[row] = left.doubleAt(row) / right.doubleAt(row);
        }
    }

    private static void floorDivide(ValueVector left, ValueVector right, double[] out, int size) {
        for (int row = 0; row < size; row++) {
            out[row] = floorQuotient(left.doubleAt(row), right.doubleAt(row));
        }
    }

    private static void modulo(ValueVector left, ValueVector right, double[] out, int size) {
        for (int row = 0; row < size; row++) {
            out[row] = floorRemainder(left.doubleAt(row), right.doubleAt(row));
        }
    }

    /** Goes by the remainder, which is exact, because a quotient just below a whole number may round up to it. */
    private static double floorQuotient(double dividend, double divisor) {
        double remainder = remainder(dividend, divisor);
        if (Double.isNaN(remainder)) {
            return dividend / divisor;
        }
        return Math.rint((dividend - remainder) / divisor) - (differInSign(remainder, divisor) ? 1 : 0);
    }

    private static double floorRemainder(double dividend, double divisor) {
        double remainder = remainder(dividend, divisor);
        return differInSign(remainder, divisor) ? remainder + divisor : Math.copySign(remainder, divisor);
    }

    /** Returns just what {@code %} does, which is a slow call. */
    private static double remainder(double dividend, double divisor) {
        double size = Math.abs(dividend);
        double step = Math.abs(divisor);
        double quotient = Math.floor(size / step);
        double rest = Math.fma(-quotient, step, size);
        // The rest is exact, unless the quotient was rounded or is too large.
        return rest >= 0 && rest < step ? Math.copySign(rest, dividend) : dividend % divisor;
    }

    private static boolean differInSign(double remainder, double divisor) {
        return remainder != 0 && (remainder < 0) != (divisor < 0);
    }
}
