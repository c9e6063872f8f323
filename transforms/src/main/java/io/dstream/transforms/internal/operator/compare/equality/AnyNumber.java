package io.dstream.transforms.internal.operator.compare.equality;

import io.dstream.Column;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.TypeRules;
import java.math.BigDecimal;

/** Reads integers, floats and decimals alike. No row may be null, unless a method says so. */
public final class AnyNumber {
    /** Integers below this, and their differences, are exact as doubles. */
    static final double EXACT_IN_DOUBLES = 0x1p52;

    private AnyNumber() {}

    /** Tells whether a type can hold no fraction. */
    static boolean areWhole(Type type) {
        return type.isInteger() || (type.isDecimal() && type.scale() == 0);
    }

    /** Tells whether a number has no fraction. */
    public static boolean isWhole(Column numbers, int row) {
        if (numbers instanceof DoubleColumn floats) {
            return floats.raw(row) == Math.rint(floats.raw(row));
        }
        return numbers.type().scale() == 0
                || printed(numbers, row).stripTrailingZeros().scale() <= 0;
    }

    static boolean hasDecimal(Column left, Column right) {
        return left.type().isDecimal() || right.type().isDecimal();
    }

    /** Tells whether a number is neither NaN nor infinite. */
    public static boolean isFinite(Column numbers, int row) {
        return !(numbers instanceof DoubleColumn floats) || Double.isFinite(floats.raw(row));
    }

    /** Returns the nearest double to any number. */
    public static double approximately(Column numbers, int row) {
        return numbers.type().isDecimal() ? printed(numbers, row).doubleValue() : ExactNumbers.nearest(numbers, row);
    }

    /** Returns what {@link ExactNumbers#nearest} leaves out. */
    static long remainder(Column numbers, int row) {
        if (!(numbers instanceof LongColumn integers)) {
            return 0;
        }
        double rough = ExactNumbers.nearest(numbers, row);
        return integers.raw(row) - (long) (rough >= 0x1p63 ? rough - 0x1p64 : rough);
    }

    /** Returns a finite number as it prints. */
    static BigDecimal printed(Column numbers, int row) {
        if (numbers instanceof LongColumn longs && !TypeRules.isUint64(numbers.type())) {
            return BigDecimal.valueOf(longs.raw(row), numbers.type().scale());
        }
        return numbers.type().isDecimal() ? Decimals.get(numbers, row) : new BigDecimal(numbers.text(row));
    }

    /** Orders two numbers exactly, then NaN, then null. Beside a decimal, a float counts as it prints. */
    public static int compare(Column left, int leftRow, Column right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return Boolean.compare(left.isNull(leftRow), right.isNull(rightRow));
        }
        if (!hasDecimal(left, right)) {
            int order = Double.compare(
                    ExactNumbers.nearest(left, leftRow) + 0.0, ExactNumbers.nearest(right, rightRow) + 0.0);
            return order != 0 ? order : Long.compare(remainder(left, leftRow), remainder(right, rightRow));
        }
        if (!isFinite(left, leftRow)) {
            return Double.compare(ExactNumbers.nearest(left, leftRow), 0);
        }
        return isFinite(right, rightRow)
                ? printed(left, leftRow).compareTo(printed(right, rightRow))
                : Double.compare(0, ExactNumbers.nearest(right, rightRow));
    }
}
