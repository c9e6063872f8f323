package io.dstream;

import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Words;

/**
 * Bounds on the values of a column, as keys that never fall where the values rise. A null is in no range.
 *
 * <p>Different numbers have different keys, but texts that share their first eight bytes have the same. Saved files hold
 * these keys, so their definition is part of that format.
 *
 * @param low the lowest key
 * @param high the highest key, which is below the lowest if the range is empty
 */
public record ValueRange(long low, long high) {
    /** Returns the narrowest range that holds the values of a column. Lists and records have no keys, and get all. */
    public static ValueRange of(Column column) {
        if (column.type().isNested()) {
            return new ValueRange(Long.MIN_VALUE, Long.MAX_VALUE);
        }
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (int row = 0; row < column.size(); row++) {
            if (!column.isNull(row)) {
                long key = key(column, row);
                low = Math.min(low, key);
                high = Math.max(high, key);
            }
        }
        return new ValueRange(low, high);
    }

    private static long key(Column column, int row) {
        if (column instanceof LongColumn longs) {
            return column.type().kind() == Type.Kind.UINT64 ? longs.raw(row) ^ Long.MIN_VALUE : longs.raw(row);
        }
        if (column instanceof DoubleColumn doubles) {
            return Doubles.orderKey(doubles.raw(row));
        }
        StringColumn text = (StringColumn) column;
        int start = text.start(row);
        long prefix = Long.reverseBytes(Words.readFirst(text.bytes(), start, text.end(row) - start));
        return prefix ^ Long.MIN_VALUE;
    }

    /** Returns the keys that are in both ranges. */
    public ValueRange intersect(ValueRange other) {
        return new ValueRange(Math.max(low, other.low), Math.min(high, other.high));
    }

    /** Tells whether no value is in the range. */
    public boolean isEmpty() {
        return high < low;
    }
}
