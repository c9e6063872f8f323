package io.dstream.transforms.internal.function.type;

import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.expr.Operator;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.SelectionKernel;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;

/**
 * Any comparison of a number or a time with a constant of its type, as one unsigned test of the distance from a bound.
 *
 * @param low the lowest value in the range, or for a float its order key
 * @param width how far above that the highest is, unsigned
 * @param keepsInside 1 to keep the rows in the range, or 0 to keep the others
 */
record RangeKernel(long low, long width, int keepsInside) implements SelectionKernel {
    static RangeKernel of(Operator operator, ValueVector constant) {
        long key = keyOf(constant, 0);
        long lowest = TypeRules.isUint64(constant.type()) ? 0 : Long.MIN_VALUE;
        long highest = lowest - 1;
        return switch (operator) {
            case EQUAL -> new RangeKernel(key, 0, 1);
            case NOT_EQUAL -> new RangeKernel(key, 0, 0);
            case LESS_OR_EQUAL -> new RangeKernel(lowest, key - lowest, 1);
            case GREATER -> new RangeKernel(lowest, key - lowest, 0);
            case GREATER_OR_EQUAL -> new RangeKernel(key, highest - key, 1);
            default -> new RangeKernel(key, highest - key, 0);
        };
    }

    /** Returns a long that is the same for equal numbers of one type. */
    static long keyOf(ValueVector numbers, int row) {
        return numbers.column() instanceof DoubleColumn ? Doubles.orderKey(numbers.doubleAt(row)) : numbers.longAt(row);
    }

    @Override
    public long test(ValueVector[] arguments, int[] rows, int from, int to) {
        if (arguments[0].rowMask() == 0) {
            return -passes(keyOf(arguments[0], 0));
        }
        return arguments[0].column() instanceof LongColumn longs
                ? testLongs(longs, rows, from, to)
                : testFloats((DoubleColumn) arguments[0].column(), rows, from, to);
    }

    @Override
    public boolean testAll(ValueVector[] arguments, boolean negated, long[] out, int size) {
        if (arguments[0].rowMask() == 0) {
            return false;
        }
        int flip = negated ? 1 : 0;
        if (arguments[0].column() instanceof LongColumn longs) {
            for (int row = 0; row < size; row++) {
                out[row] = passes(longs.raw(row)) ^ flip;
            }
        } else {
            DoubleColumn floats = (DoubleColumn) arguments[0].column();
            for (int row = 0; row < size; row++) {
                out[row] = passes(Doubles.orderKey(floats.raw(row))) ^ flip;
            }
        }
        return true;
    }

    private long testLongs(LongColumn values, int[] rows, int from, int to) {
        long passed = 0;
        for (int index = from; index < to; index++) {
            passed |= (long) passes(values.raw(rows[index])) << (index - from);
        }
        return passed;
    }

    private long testFloats(DoubleColumn values, int[] rows, int from, int to) {
        long passed = 0;
        for (int index = from; index < to; index++) {
            passed |= (long) passes(Doubles.orderKey(values.raw(rows[index]))) << (index - from);
        }
        return passed;
    }

    private int passes(long key) {
        return ExactNumbers.isBelowUnsigned(width, key - low) ^ keepsInside;
    }
}
