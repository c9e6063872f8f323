package io.dstream.transforms.compare;

import io.dstream.Column;
import io.dstream.ListColumn;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The largest distance between the finite numbers of a column's changed cells, as they print. */
final class LargestDifference {
    private @Nullable BigDecimal largest;

    /** The largest that doubles have shown, which spares nearly all other floats the slow arithmetic. */
    private double largestRough = -1;

    @Nullable
    BigDecimal get() {
        return largest == null
                ? null
                : new BigDecimal(largest.stripTrailingZeros().toPlainString());
    }

    void offer(Equality types, Column left, int leftRow, Column right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return;
        }
        if (types.family == Equality.Family.NUMBERS) {
            offerNumbers(left, leftRow, right, rightRow);
        } else if (left instanceof ListColumn lists && right instanceof ListColumn others) {
            for (int index = 0;
                    lists.length(leftRow) == others.length(rightRow) && index < lists.length(leftRow);
                    index++) {
                offerIfChanged(
                        types.parts.get(0).equality(),
                        lists.elements(),
                        lists.start(leftRow) + index,
                        others.elements(),
                        others.start(rightRow) + index);
            }
        } else {
            for (Equality.Part part : types.parts) {
                offerIfChanged(
                        part.equality(),
                        left.asRecords().field(part.left()),
                        leftRow,
                        right.asRecords().field(part.right()),
                        rightRow);
            }
        }
    }

    private void offerIfChanged(Equality types, Column left, int leftRow, Column right, int rightRow) {
        if (!types.holds(left, leftRow, right, rightRow)) {
            offer(types, left, leftRow, right, rightRow);
        }
    }

    private void offerNumbers(Column left, int leftRow, Column right, int rightRow) {
        if (!AnyNumber.isFinite(left, leftRow) || !AnyNumber.isFinite(right, rightRow)) {
            return;
        }
        if (fitsDouble(left, leftRow) && fitsDouble(right, rightRow)) {
            double rough = Math.abs(AnyNumber.roughly(left, leftRow) - AnyNumber.roughly(right, rightRow));
            if (rough <= largestRough) {
                return;
            }
            largestRough = Math.min(rough, Double.MAX_VALUE);
        }
        BigDecimal distance = AnyNumber.printed(left, leftRow)
                .subtract(AnyNumber.printed(right, rightRow))
                .abs();
        if (distance.signum() > 0) {
            largest = largest == null ? distance : largest.max(distance);
        }
    }

    private static boolean fitsDouble(Column numbers, int row) {
        return numbers.type().isFloat()
                || (numbers.type().isInteger()
                        && Math.abs(AnyNumber.roughly(numbers, row)) < AnyNumber.EXACT_IN_DOUBLES);
    }
}
