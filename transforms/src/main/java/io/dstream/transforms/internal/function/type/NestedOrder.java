package io.dstream.transforms.internal.function.type;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.RecordColumn;
import io.dstream.StringColumn;
import io.dstream.expr.Operator;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;

/**
 * Orders the rows of columns whose types compare, with null last: lists by their elements as a dictionary orders words,
 * and records by their fields in turn.
 */
public final class NestedOrder {
    private NestedOrder() {}

    /** Returns -1, 0 or 1. */
    public static int compare(Column left, int leftRow, Column right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return Boolean.compare(left.isNull(leftRow), right.isNull(rightRow));
        }
        if (left instanceof ListColumn lists) {
            return compareLists(lists, leftRow, (ListColumn) right, rightRow);
        }
        if (left instanceof RecordColumn records) {
            int sign = 0;
            for (int field = 0; sign == 0 && field < left.type().fields().size(); field++) {
                sign = compare(records.field(field), leftRow, ((RecordColumn) right).field(field), rightRow);
            }
            return sign;
        }
        if (!TypeRules.areStoredAlike(left.type(), right.type())) {
            return compareAcrossTypes(left.slice(leftRow, leftRow + 1), right.slice(rightRow, rightRow + 1));
        }
        if (left instanceof LongColumn longs) {
            long flip = TypeRules.isUint64(left.type()) ? Long.MIN_VALUE : 0;
            return ExactNumbers.compare(longs.raw(leftRow) ^ flip, ((LongColumn) right).raw(rightRow) ^ flip);
        }
        if (left instanceof DoubleColumn floats) {
            return ExactNumbers.compare(
                    Doubles.orderKey(floats.raw(leftRow)), Doubles.orderKey(((DoubleColumn) right).raw(rightRow)));
        }
        return Integer.signum(((StringColumn) left).compare(leftRow, (StringColumn) right, rightRow));
    }

    private static int compareLists(ListColumn left, int leftRow, ListColumn right, int rightRow) {
        int shared = Math.min(left.length(leftRow), right.length(rightRow));
        int sign = 0;
        for (int index = 0; sign == 0 && index < shared; index++) {
            sign = compare(
                    left.elements(), left.start(leftRow) + index, right.elements(), right.start(rightRow) + index);
        }
        return sign != 0 ? sign : ExactNumbers.compare(left.length(leftRow), right.length(rightRow));
    }

    private static int compareAcrossTypes(Column left, Column right) {
        return holds(Operator.LESS, left, right) ? -1 : holds(Operator.GREATER, left, right) ? 1 : 0;
    }

    private static boolean holds(Operator comparison, Column left, Column right) {
        ValueVector[] sides = {ValueVector.repeating(left), ValueVector.repeating(right)};
        return ComparisonKernel.of(comparison, left.type(), right.type()).test(sides, new int[1], 0, 1) != 0;
    }

    /** Sorts a range of row numbers by their values, stably. The spare array must be as long. */
    public static void sort(Column values, int[] rows, int[] spare, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(values, rows, spare, from, middle);
        sort(values, rows, spare, middle, to);
        System.arraycopy(rows, from, spare, from, middle - from);
        for (int left = from, right = middle, next = from; left < middle; next++) {
            boolean takesRight = right < to && compare(values, rows[right], values, spare[left]) < 0;
            rows[next] = takesRight ? rows[right++] : spare[left++];
        }
    }
}
