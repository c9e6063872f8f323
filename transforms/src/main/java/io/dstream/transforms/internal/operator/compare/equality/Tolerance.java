package io.dstream.transforms.internal.operator.compare.equality;

import io.dstream.Column;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import java.math.BigDecimal;

/**
 * Decides which unequal numbers are near enough.
 *
 * <p>In doubles, 1.01 - 1.00 is more than 0.01. So doubles settle only the clear cases, and those within rounding error
 * of the limit are worked out in decimals.
 */
public record Tolerance(double absolute, double relative) {
    public static final Tolerance NONE = new Tolerance(0, 0);

    /** Bounds the error, relative to the numbers, of reading them as decimals and of the arithmetic below. */
    private static final double FLOAT64_ERROR = 0x1p-50;

    private static final double FLOAT32_ERROR = 0x1p-22;

    /** Tells whether it allows nothing. */
    boolean isNone() {
        return absolute == 0 && relative == 0;
    }

    /** Returns how far a number may be from a smaller one. */
    public double around(double number) {
        return Math.max(absolute, relative * Math.abs(number));
    }

    /** Takes rows that are not null. */
    public boolean covers(Column left, int leftRow, Column right, int rightRow) {
        if (isNone() || !AnyNumber.isFinite(left, leftRow) || !AnyNumber.isFinite(right, rightRow)) {
            return false;
        }
        if (!AnyNumber.hasDecimal(left, right)) {
            double leftValue = ExactNumbers.nearest(left, leftRow);
            double rightValue = ExactNumbers.nearest(right, rightRow);
            double magnitude = Math.max(Math.abs(leftValue), Math.abs(rightValue));
            double allowed = around(magnitude);
            double excess = Math.abs(leftValue - rightValue) - allowed;
            boolean single =
                    left.type().kind() == Type.Kind.FLOAT32 || right.type().kind() == Type.Kind.FLOAT32;
            if (Math.abs(excess) > (magnitude + allowed) * (single ? FLOAT32_ERROR : FLOAT64_ERROR)) {
                return excess < 0;
            }
        }
        return covers(AnyNumber.printed(left, leftRow), AnyNumber.printed(right, rightRow));
    }

    private boolean covers(BigDecimal left, BigDecimal right) {
        BigDecimal share = BigDecimal.valueOf(relative).multiply(left.abs().max(right.abs()));
        return left.subtract(right).abs().compareTo(share.max(BigDecimal.valueOf(absolute))) <= 0;
    }
}
