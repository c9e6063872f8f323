package io.dstream.transforms.internal.function.scalar;

import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.internal.union.CommonType;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.math.RoundingMode;

/** The exact forms of {@code abs}, {@code round}, {@code floor}, {@code ceil} and the sign, for decimals. */
final class DecimalFunctions {
    private DecimalFunctions() {}

    /** Returns {@code abs(x)} or {@code -x}. */
    static BoundExpr changeSign(BoundExpr x, boolean onlyNegatives) {
        return CallExpr.infallible(x.type(), batch -> changeSigns(onlyNegatives, batch), x);
    }

    private static void changeSigns(boolean onlyNegatives, KernelCall batch) {
        ValueVector x = batch.argument(0);
        Int128 value = new Int128();
        for (int row = 0; row < batch.size(); row++) {
            boolean stays = x.unscaledAt(row, value).high() >= 0 && onlyNegatives;
            batch.appendExact(stays ? value : value.negate(), true);
        }
    }

    /** Rounds {@code HALF_UP}, to the {@code FLOOR} or to the {@code CEILING}. Constant digits become the scale. */
    static BoundExpr round(BoundExpr x, BoundExpr digits, RoundingMode mode) {
        int scale = x.type().scale();
        if (digits instanceof ConstantExpr constant && !constant.isNull()) {
            if (constant.values().longAt(0) >= scale) {
                return x;
            }
            scale = (int) Math.max(constant.values().longAt(0), 0);
        }
        Type result = CommonType.decimal(CommonType.wholeDigits(x.type()) + 1, scale);
        return CallExpr.of(result, batch -> round(mode, batch), x, digits);
    }

    private static void round(RoundingMode mode, KernelCall batch) {
        ValueVector x = batch.argument(0);
        int scale = x.type().scale();
        Int128 value = new Int128();
        for (int row = 0; row < batch.size(); row++) {
            int kept = (int) Math.max(Math.min(batch.argument(1).longAt(row), scale), scale - Type.MAX_PRECISION - 1);
            dropDigits(x.unscaledAt(row, value), scale - kept, mode);
            int zeros = Math.min(batch.resultType().scale() - kept, Type.MAX_PRECISION);
            if (!batch.appendExact(value, value.shift(zeros))) {
                batch.outOfRange(row);
            }
        }
    }

    private static void dropDigits(Int128 value, int count, RoundingMode mode) {
        long away = value.high() < 0 ? -1 : 1;
        if (count > 0 && mode == RoundingMode.HALF_UP) {
            value.truncate(count - 1);
            value.add(away >> 63, 5 * away);
            value.truncate(1);
        } else if (!value.truncate(count) && (away < 0) == (mode == RoundingMode.FLOOR)) {
            value.add(away >> 63, away);
        }
    }
}
