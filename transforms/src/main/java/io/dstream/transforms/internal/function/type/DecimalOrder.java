package io.dstream.transforms.internal.function.type;

import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.math.BigDecimal;

/**
 * Compares a decimal with any number, rounding neither. A float stands for the decimal that it prints as, so that 0.1 is
 * 0.10. Not for use by two threads.
 */
final class DecimalOrder {
    /** No two decimals of so many digits share a float32. */
    private static final int FLOAT_DIGITS = 6;

    private final Int128 left = new Int128();
    private final Int128 right = new Int128();

    /** Returns the sign of a row of decimals against that of other numbers. */
    int compare(ValueVector decimals, ValueVector others, int row) {
        decimals.unscaledAt(row, left);
        if (others.type().isFloat()) {
            return compareWithFloat(decimals.type().scale(), others, row);
        }
        others.unscaledAt(row, right);
        int shift = others.type().scale() - decimals.type().scale();
        Int128 coarser = shift > 0 ? left : right;
        int signIfHuge = (coarser.high() < 0) == (shift > 0) ? -1 : 1;
        return coarser.shift(Math.abs(shift)) ? Integer.signum(left.compare(right)) : signIfHuge;
    }

    private int compareWithFloat(int scale, ValueVector floats, int row) {
        boolean single = floats.type().equals(Type.FLOAT32);
        double nearest = single ? (float) left.toDouble(scale) : left.toDouble(scale);
        int sign = ExactNumbers.compare(Doubles.orderKey(nearest), Doubles.orderKey(floats.doubleAt(row)));
        if (sign != 0 || left.fitsDigits(single ? FLOAT_DIGITS : Doubles.KEPT_DIGITS) || floats.isNull(row)) {
            return sign;
        }
        return new BigDecimal(left.toBigInteger(), scale).compareTo(new BigDecimal(floats.text(row)));
    }
}
