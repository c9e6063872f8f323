package io.dstream.transforms.internal.function.scalar;

import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.CastAdvice;
import java.math.RoundingMode;
import java.util.stream.LongStream;

/** {@code round(x, digits)}, with halves going away from zero. */
public final class Rounding {
    /** Every power of ten that a uint64 holds. */
    private static final long[] INTEGER_POWERS =
            LongStream.iterate(1, power -> power * 10).limit(20).toArray();

    private Rounding() {}

    public static BoundExpr bind(CallArguments call) {
        BoundExpr x = call.get(0).numeric(call.function());
        BoundExpr digits = call.size() > 1 ? call.integer(1) : ConstantExpr.of(0L);
        if (x.type().isDecimal()) {
            return DecimalFunctions.round(x, digits, RoundingMode.HALF_UP);
        }
        if (x.type().isFloat()) {
            return CallExpr.of(Type.FLOAT64, new FloatRounding(x.type()), x, digits);
        }
        return CallExpr.of(TypeRules.isUint64(x.type()) ? Type.UINT64 : Type.INT64, Rounding::roundIntegers, x, digits);
    }

    private static void roundIntegers(KernelCall batch) {
        ValueVector x = batch.argument(0);
        ValueVector digits = batch.argument(1);
        boolean signed = !TypeRules.isUint64(x.type());
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            long value = x.longAt(row);
            long places = digits.longAt(row);
            if (places >= 0 || places <= -INTEGER_POWERS.length) {
                out[row] = places >= 0 ? value : 0;
                continue;
            }
            boolean negative = signed && value < 0;
            long magnitude = negative ? -value : value;
            long power = INTEGER_POWERS[(int) -places];
            long rest = Long.remainderUnsigned(magnitude, power);
            boolean goesUp = Long.compareUnsigned(rest, power >>> 1) >= 0;
            long rounded = magnitude - rest + (goesUp ? power : 0);
            out[row] = negative ? -rounded : rounded;
            boolean overflows = signed ? rounded < 0 : goesUp && Long.compareUnsigned(rounded, magnitude) < 0;
            if (overflows && batch.matters(row)) {
                throw batch.failure(
                        row, "rounding " + x.shown(row) + " overflows " + batch.resultType() + ". " + CastAdvice.WIDEN);
            }
        }
    }
}
