package io.dstream.transforms.compare;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Type;
import java.math.BigDecimal;
import java.util.BitSet;

/**
 * Decides which unequal numbers are near enough.
 *
 * <p>In doubles, 1.01 - 1.00 is more than 0.01. So doubles settle only the clear cases, and those within rounding error
 * of the limit are worked out in decimals.
 */
final class Tolerance {
    /** Bounds the error, relative to the numbers, of reading them as decimals and of the arithmetic below. */
    private static final double FLOAT64_ERROR = 0x1p-50;

    private static final double FLOAT32_ERROR = 0x1p-22;

    private Tolerance() {}

    /** Takes out of {@code changed} the rows whose numbers are within the tolerance. */
    static void forgive(Column left, Column right, EqualOptions options, BitSet changed) {
        boolean hasTolerance = options.tolerance() > 0 || options.relativeTolerance() > 0;
        boolean hasFloat = left.type().isFloat() || right.type().isFloat();
        if (hasTolerance && hasFloat && left.type().isNumber() && right.type().isNumber()) {
            for (int row = changed.nextSetBit(0); row >= 0; row = changed.nextSetBit(row + 1)) {
                if (!left.isNull(row) && !right.isNull(row) && areNear(left, right, row, options)) {
                    changed.clear(row);
                }
            }
        }
    }

    private static boolean areNear(Column left, Column right, int row, EqualOptions options) {
        double leftValue = roughly(left, row);
        double rightValue = roughly(right, row);
        double magnitude = Math.max(Math.abs(leftValue), Math.abs(rightValue));
        if (!Double.isFinite(magnitude)) {
            return false;
        }
        double allowed = Math.max(options.tolerance(), options.relativeTolerance() * magnitude);
        double excess = Math.abs(leftValue - rightValue) - allowed;
        boolean single = left.type().equals(Type.FLOAT32) || right.type().equals(Type.FLOAT32);
        if (Math.abs(excess) > (magnitude + allowed) * (single ? FLOAT32_ERROR : FLOAT64_ERROR)) {
            return excess < 0;
        }
        return areNear(new BigDecimal(left.text(row)), new BigDecimal(right.text(row)), options);
    }

    private static boolean areNear(BigDecimal left, BigDecimal right, EqualOptions options) {
        BigDecimal relative = BigDecimal.valueOf(options.relativeTolerance())
                .multiply(left.abs().max(right.abs()));
        return left.subtract(right).abs().compareTo(relative.max(BigDecimal.valueOf(options.tolerance()))) <= 0;
    }

    private static double roughly(Column numbers, int row) {
        if (numbers instanceof DoubleColumn floats) {
            return floats.raw(row);
        }
        long stored = ((LongColumn) numbers).raw(row);
        return (double) stored + (stored < 0 && numbers.type().equals(Type.UINT64) ? 0x1p64 : 0);
    }
}
