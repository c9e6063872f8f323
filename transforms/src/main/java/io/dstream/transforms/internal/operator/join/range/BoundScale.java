package io.dstream.transforms.internal.operator.join.range;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Type;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.transforms.internal.function.window.Ordinals;
import java.util.Arrays;

/**
 * Turns the values of a {@link Bound} into longs, so that it holds exactly where the right long is at most the left one. Numbers
 * and times are such longs as they are. Other values count by their rank among those of the right table.
 */
final class BoundScale {
    private final Bound bound;
    private final boolean isRanked;
    private final long flip;

    /** The encoded right values, in order. */
    private long[][] ranked = {};

    private int rankedCount;

    BoundScale(Bound bound, Type type, int rightRows) {
        this.bound = bound;
        this.isRanked = type.isNested() || type.isHeldAsBytes();
        this.flip = bound.isUpper() ? 0 : -1;
        if (isRanked) {
            ranked = new long[rightRows][];
        }
    }

    boolean isRanked() {
        return isRanked;
    }

    /** Takes the next right rows to be ranked, and returns the bytes that they take. */
    long addToRanks(Chunk rights) {
        KeyEncoder keys = KeyEncoder.of(bound.right()).encode(rights);
        for (int row = 0; row < rights.size(); row++) {
            ranked[rankedCount++] = keys.copy(row);
        }
        return (long) Long.BYTES * (keys.starts[rights.size()] + 3L * rights.size());
    }

    /** Ranks the rows, once all have been added. */
    void sortRanks() {
        Arrays.sort(ranked, Arrays::compare);
    }

    Reader newRightReader() {
        return new Reader(bound.right(), false);
    }

    Reader newLeftReader() {
        return new Reader(bound.left(), bound.isStrict());
    }

    /** Reads one column, for one thread. */
    final class Reader {
        private final int position;
        private final boolean stepsBack;
        private final KeyEncoder keys;

        private Reader(int position, boolean stepsBack) {
            this.position = position;
            this.stepsBack = stepsBack;
            this.keys = KeyEncoder.of(position);
        }

        /** Puts the longs of some rows at the start of an array, and sets to -1 the marks of those that can match nothing. */
        void read(Chunk rows, long[] values, int[] marks) {
            Column column = rows.column(position);
            int size = rows.size();
            if (isRanked) {
                rank(rows, values);
            } else {
                for (int row = 0; row < size; row++) {
                    values[row] = Ordinals.of(column, row) ^ flip;
                }
            }
            for (int row = 0; column.mayHaveNulls() && row < size; row++) {
                marks[row] |= column.isNull(row) ? -1 : 0;
            }
            for (int row = 0; stepsBack && row < size; row++) {
                marks[row] |= values[row]-- == Long.MIN_VALUE ? -1 : 0;
            }
        }

        /** Ranks are even, which leaves room for the values between them. Equal values find the same one of their places. */
        private void rank(Chunk rows, long[] values) {
            keys.encode(rows);
            for (int row = 0; row < rows.size(); row++) {
                int low = 0;
                int high = ranked.length;
                int sign = 1;
                while (low < high && sign != 0) {
                    int middle = (low + high) >>> 1;
                    sign = keys.compare(row, ranked[middle]);
                    low = sign > 0 ? middle + 1 : low;
                    high = sign > 0 ? high : middle;
                }
                values[row] = (2L * high - (sign == 0 ? 0 : 1)) ^ flip;
            }
        }
    }
}
