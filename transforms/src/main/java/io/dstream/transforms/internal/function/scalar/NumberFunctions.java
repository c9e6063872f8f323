package io.dstream.transforms.internal.function.scalar;

import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Casts;
import java.math.RoundingMode;

/** The functions of numbers. Each has a loop of its own, since a shared one would make a call for every row. */
public final class NumberFunctions {
    /** {@link Math#pow} is as fast for more. */
    private static final int MOST_FACTORS = 8;

    private NumberFunctions() {}

    public static BoundExpr real(CallArguments call, Kernel kernel) {
        return CallExpr.infallible(Type.FLOAT64, kernel, call.floats(0));
    }

    public static BoundExpr whole(CallArguments call, Kernel kernel, RoundingMode mode) {
        BoundExpr x = call.get(0).numeric(call.function());
        if (x.type().isDecimal()) {
            return DecimalFunctions.round(x, ConstantExpr.of(0L), mode);
        }
        return x.type().isInteger() ? x : real(call, kernel);
    }

    public static BoundExpr abs(CallArguments call) {
        BoundExpr x = Arithmetic.signed(call.get(0), call.function());
        if (x.type().isDecimal()) {
            return DecimalFunctions.changeSign(x, true);
        }
        if (x.type().isFloat()) {
            return real(call, NumberFunctions::absOfFloats);
        }
        Type result = x.type().hasUnit() ? x.type() : Type.INT64;
        Kernel kernel = NumberFunctions::absOfLongs;
        return TypeRules.isUint64(x.type())
                ? x
                : CallExpr.of(result, x.type().holds(Long.MIN_VALUE) ? kernel : Kernel.infallible(kernel), x);
    }

    private static void absOfLongs(KernelCall batch) {
        ValueVector x = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.abs(x.longAt(row));
            if (out[row] < 0 && batch.matters(row)) {
                throw batch.failure(
                        row, "abs(" + x.shown(row) + ") overflows " + batch.resultType() + ". Filter it out first.");
            }
        }
    }

    private static void absOfFloats(KernelCall batch) {
        ValueVector x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.abs(x.doubleAt(row));
        }
    }

    public static void floor(KernelCall batch) {
        ValueVector x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.floor(x.doubleAt(row));
        }
    }

    public static void ceil(KernelCall batch) {
        ValueVector x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.ceil(x.doubleAt(row));
        }
    }

    public static void sqrt(KernelCall batch) {
        ValueVector x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.sqrt(x.doubleAt(row));
        }
    }

    public static void exp(KernelCall batch) {
        ValueVector x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.exp(x.doubleAt(row));
        }
    }

    public static void log(KernelCall batch) {
        ValueVector x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.log(x.doubleAt(row));
        }
    }

    public static void log10(KernelCall batch) {
        ValueVector x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.log10(x.doubleAt(row));
        }
    }

    public static void pow(KernelCall batch) {
        ValueVector base = batch.argument(0);
        ValueVector exponent = batch.argument(1);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = batch.isActive(row) ? power(base.doubleAt(row), exponent.doubleAt(row)) : 0;
        }
    }

    /** Multiplies a small whole power out. It carries the error of each product along, so the result is rounded just once. */
    private static double power(double base, double exponent) {
        if (exponent == 2) {
            return base * base;
        }
        int factors = (int) exponent;
        if (factors != exponent || factors < 3 || factors > MOST_FACTORS) {
            return Math.pow(base, exponent);
        }
        double product = base;
        double error = 0;
        for (int factor = 1; factor < factors; factor++) {
            double next = product * base;
            error = Math.fma(error, base, Math.fma(product, base, -next));
            product = next;
        }
        double power = product + error;
        // Near zero the error is lost, and beyond the range it is NaN.
        return Math.abs(power) > 0x1p-900 && Double.isFinite(power) ? power : Math.pow(base, exponent);
    }

    public static void atan2(KernelCall batch) {
        ValueVector y = batch.argument(0);
        ValueVector x = batch.argument(1);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = batch.isActive(row) ? Math.atan2(y.doubleAt(row), x.doubleAt(row)) : 0;
        }
    }

    public static BoundExpr sign(CallArguments call) {
        BoundExpr x = Arithmetic.signed(call.get(0), call.function());
        return x.type().hasUnit()
                ? CallExpr.infallible(Type.INT64, NumberFunctions::signOfLongs, x)
                : CallExpr.infallible(Type.INT64, NumberFunctions::signOfFloats, Casts.toFloat(x));
    }

    private static void signOfLongs(KernelCall batch) {
        ValueVector x = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Long.signum(x.longAt(row));
        }
    }

    private static void signOfFloats(KernelCall batch) {
        ValueVector x = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = (long) Math.signum(x.doubleAt(row));
        }
    }

    public static void isNaN(KernelCall batch) {
        ValueVector x = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Double.isNaN(x.doubleAt(row)) ? 1 : 0;
        }
    }
}
