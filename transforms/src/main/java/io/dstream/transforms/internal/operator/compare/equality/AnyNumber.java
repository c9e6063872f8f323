package io.dstream.transforms.internal.operator.compare.equality;

import io.dstream.Column;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import java.math.BigDecimal;

/** Reads integers, floats and decimals alike. No row may be null, unless a method says so. */
public final class AnyNumber {
    /** Integers below this, and their differences, are exact as doubles. */
    static final double EXACT_IN_DOUBLES = 0x1p52;

    private AnyNumber() {}

    /** Tells whether a type is an integer, a float or a decimal. */
    public static boolean areOf(Type type) {
        return type.isNumber() || type.isDecimal();
    }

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

    /** Returns the nearest double to an integer or a float. */
    static double roughly(Column numbers, int row) {
        if (numbers instanceof DoubleColumn floats) {
            return floats.raw(row);
        }
        return Doubles.nearest(((LongColumn) numbers).raw(row), isUint64(numbers));
    }

    /** Returns the nearest double to any number. */
    public static double approximately(Column numbers, int row) {
        return numbers.type().isDecimal() ? printed(numbers, row).doubleValue() : roughly(numbers, row);
    }

    /** Returns what {@link #roughly} leaves out. */
    static long remainder(Column numbers, int row) {
        if (!(numbers instanceof LongColumn integers)) {
            return 0;
        }
        double rough = roughly(numbers, row);
        return integers.raw(row) - (long) (rough >= 0x1p63 ? rough - 0x1p64 : rough);
    }

    /** Returns a finite number as it prints. */
    static BigDecimal printed(Column numbers, int row) {
        if (numbers instanceof LongColumn longs && !isUint64(numbers)) {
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
            int order = Double.compare(roughly(left, leftRow) + 0.0, roughly(right, rightRow) + 0.0);
            return order != 0 ? order : Long.compare(remainder(left, leftRow), remainder(right, rightRow));
        }
        if (!isFinite(left, leftRow)) {
            return Double.compare(roughly(left, leftRow), 0);
        }
        return isFinite(right, rightRow)
                ? printed(left, leftRow).compareTo(printed(right, rightRow))
                : Double.compare(0, roughly(right, rightRow));
    }

    /** Tells whether the longs of a column are unsigned. */
    public static boolean isUint64(Column column) {
        return column.type().kind() == Type.Kind.UINT64;
    }
}
