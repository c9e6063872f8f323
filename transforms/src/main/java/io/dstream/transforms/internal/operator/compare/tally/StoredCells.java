package io.dstream.transforms.internal.operator.compare.tally;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.TypeRules;
import java.util.Arrays;
import java.util.BitSet;

/** The hot loops of a comparison. Each passes over the cells that two columns store alike, and returns the first row that is not such. */
final class StoredCells {
    private StoredCells() {}

    /** Tells whether cells of two types are equal whenever they are stored alike. */
    static boolean areComparable(Type left, Type right) {
        boolean areSigned =
                left.isInteger() && right.isInteger() && !TypeRules.isUint64(left) && !TypeRules.isUint64(right);
        return areSigned || (left.isFloat() && right.isFloat()) || (left.equals(right) && !left.isNested());
    }

    /** Sets the bits of those of the first rows that may differ. */
    static void markUnlike(Column left, Column right, int rows, BitSet cells) {
        for (int row = skipValues(left, right, 0, rows); row < rows; row = skipValues(left, right, row + 1, rows)) {
            if (!left.isNull(row) || !right.isNull(row)) {
                cells.set(row);
            }
        }
        if (left.mayHaveNulls() || right.mayHaveNulls()) {
            for (int row = skipNulls(left, right, 0, rows); row < rows; row = skipNulls(left, right, row + 1, rows)) {
                cells.set(row);
            }
        }
    }

    private static int skipValues(Column left, Column right, int from, int to) {
        if (left instanceof LongColumn longs) {
            return skipLongs(longs, (LongColumn) right, from, to);
        }
        return left instanceof DoubleColumn doubles
                ? skipDoubles(doubles, (DoubleColumn) right, from, to)
                : skipTexts((StringColumn) left, (StringColumn) right, from, to);
    }

    private static int skipLongs(LongColumn left, LongColumn right, int from, int to) {
        int row = from;
        while (row < to && left.raw(row) == right.raw(row)) {
            row++;
        }
        return row;
    }

    private static int skipDoubles(DoubleColumn left, DoubleColumn right, int from, int to) {
        int row = from;
        while (row < to && left.raw(row) == right.raw(row)) {
            row++;
        }
        return row;
    }

    private static int skipTexts(StringColumn left, StringColumn right, int from, int to) {
        byte[] lefts = left.bytes();
        byte[] rights = right.bytes();
        for (int row = from; row < to; row++) {
            int start = left.start(row);
            int other = right.start(row);
            int length = left.end(row) - start;
            if (length != right.end(row) - other) {
                return row;
            }
            boolean isAlike = length < Long.BYTES
                    ? ((Words.readPadded(lefts, start) ^ Words.readPadded(rights, other))
                                    & ((1L << (Byte.SIZE * length)) - 1))
                            == 0
                    : Arrays.equals(lefts, start, start + length, rights, other, other + length);
            if (!isAlike) {
                return row;
            }
        }
        return to;
    }

    private static int skipNulls(Column left, Column right, int from, int to) {
        int row = from;
        while (row < to && left.isNull(row) == right.isNull(row)) {
            row++;
        }
        return row;
    }
}
