package io.dstream.transforms.internal.operator.compare.equality;

import io.dstream.Column;
import io.dstream.ListColumn;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The largest distance between the finite numbers of a column's changed cells, as they print. */
public final class LargestDifference {
    private static final double UNMEASURED = -1;

    private @Nullable BigDecimal largest;

    /** The largest that doubles have shown, which spares nearly all other floats the slow arithmetic. */
    private double largestRough = -1;

    /** Returns it, or null if no such numbers have been offered. */
    public @Nullable BigDecimal get() {
        return largest == null
                ? null
                : new BigDecimal(largest.stripTrailingZeros().toPlainString());
    }

    /** Returns roughly how far apart two changed cells are, in seconds if they are times, or -1 if there is no telling. */
    public double offer(Equality types, Column left, int leftRow, Column right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return UNMEASURED;
        }
        if (types.family == Equality.Family.NUMBERS) {
            return offerNumbers(left, leftRow, right, rightRow);
        }
        if (types.family == Equality.Family.TIMES) {
            Duration distance = AnyTime.distance(left, leftRow, right, rightRow);
            return distance.toSeconds() + distance.toNanosPart() / 1e9;
        }
        double furthest = UNMEASURED;
        if (left instanceof ListColumn lists && right instanceof ListColumn others) {
            for (int index = 0;
                    lists.length(leftRow) == others.length(rightRow) && index < lists.length(leftRow);
                    index++) {
                double distance = offerIfChanged(
                        types.parts.get(0).equality(),
                        lists.elements(),
                        lists.start(leftRow) + index,
                        others.elements(),
                        others.start(rightRow) + index);
                furthest = Math.max(furthest, distance);
            }
        } else {
            for (Equality.Part part : types.parts) {
                double distance = offerIfChanged(
                        part.equality(),
                        left.asRecords().field(part.left()),
                        leftRow,
                        right.asRecords().field(part.right()),
                        rightRow);
                furthest = Math.max(furthest, distance);
            }
        }
        return furthest;
    }

    private double offerIfChanged(Equality types, Column left, int leftRow, Column right, int rightRow) {
        return types.holds(left, leftRow, right, rightRow) ? UNMEASURED : offer(types, left, leftRow, right, rightRow);
    }

    private double offerNumbers(Column left, int leftRow, Column right, int rightRow) {
        if (!AnyNumber.isFinite(left, leftRow) || !AnyNumber.isFinite(right, rightRow)) {
            return UNMEASURED;
        }
        if (fitsDouble(left, leftRow) && fitsDouble(right, rightRow)) {
            double rough = Math.abs(ExactNumbers.nearest(left, leftRow) - ExactNumbers.nearest(right, rightRow));
            if (rough > largestRough) {
                largestRough = Math.min(rough, Double.MAX_VALUE);
                offerExactly(left, leftRow, right, rightRow);
            }
            return rough;
        }
        return offerExactly(left, leftRow, right, rightRow);
    }

    private double offerExactly(Column left, int leftRow, Column right, int rightRow) {
        BigDecimal distance = AnyNumber.printed(left, leftRow)
                .subtract(AnyNumber.printed(right, rightRow))
                .abs();
        if (distance.signum() > 0) {
            largest = largest == null ? distance : largest.max(distance);
        }
        return distance.doubleValue();
    }

    private static boolean fitsDouble(Column numbers, int row) {
        return numbers.type().isFloat()
                || (numbers.type().isInteger()
                        && Math.abs(ExactNumbers.nearest(numbers, row)) < AnyNumber.EXACT_IN_DOUBLES);
    }
}
