package io.dstream.transforms;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.text.Int128;
import java.util.Arrays;

/**
 * Takes the differences of one column across chunks, in a pass for each order.
 *
 * <p>It runs straight over the starts of segments. What it computes there is never used, because those rows are dropped.
 */
final class Differencer {
    private final ColumnBuffer[] buffers;

    // For each pass, the last row of its input in the chunk before. A double is kept as its bits, and a wide
    // decimal as two halves.
    private final long[] carried;
    private final long[] carriedHigh;
    private final boolean[] carriedIsNull;

    private int firstOverflow;

    Differencer(Type resultType, int order) {
        buffers = new ColumnBuffer[] {ColumnBuffer.of(resultType), ColumnBuffer.of(resultType)};
        carried = new long[order];
        carriedHigh = new long[order];
        carriedIsNull = new boolean[order];
    }

    /** Returns the differences of the next chunk, given the depth of each row in its segment. */
    Column apply(Column column, int[] depths) {
        firstOverflow = column.size();
        Column values = column;
        for (int pass = 0; pass < carried.length; pass++) {
            ColumnBuffer out = buffers[pass & 1];
            if (values instanceof DoubleColumn doubles) {
                subtract(doubles, pass, ((DoubleColumnBuffer) out).resize(values.size()));
            } else if (out instanceof StringColumnBuffer wide) {
                subtractDecimals(values, pass, wide, depths);
            } else {
                subtract((LongColumn) values, pass, ((LongColumnBuffer) out).resize(values.size()), depths);
            }
            spreadNulls(values, pass, out);
            values = out.column();
        }
        return values;
    }

    /** Returns the first row of the latest chunk whose difference overflows, or the chunk's size if none does. */
    int firstOverflow() {
        return firstOverflow;
    }

    void forget() {
        Arrays.fill(carriedIsNull, false);
    }

    private void subtract(DoubleColumn values, int pass, double[] out) {
        double previous = Double.longBitsToDouble(carried[pass]);
        for (int row = 0; row < values.size(); row++) {
            double value = values.raw(row);
            out[row] = value - previous;
            previous = value;
        }
        carried[pass] = Double.doubleToRawLongBits(previous);
    }

    private void subtract(LongColumn values, int pass, long[] out, int[] depths) {
        // Flipping the top bit maps uint64 onto int64 and keeps all differences.
        long flip = values.type().kind() == Type.Kind.UINT64 ? Long.MIN_VALUE : 0;
        long previous = carried[pass];
        for (int row = 0; row < values.size(); row++) {
            long value = values.raw(row) ^ flip;
            out[row] = value - previous;
            boolean overflows = ((value ^ previous) & (value ^ out[row])) < 0;
            if (overflows && depths[row] > pass && !isNullDifference(values, pass, row)) {
                firstOverflow = Math.min(firstOverflow, row);
            }
            previous = value;
        }
        carried[pass] = previous;
    }

    private void subtractDecimals(Column values, int pass, StringColumnBuffer out, int[] depths) {
        out.clear();
        Int128 difference = new Int128();
        for (int row = 0; row < values.size(); row++) {
            difference.set(carriedHigh[pass], carried[pass]).negate();
            carriedHigh[pass] = values.isNull(row) ? 0 : Decimals.high(values, row);
            carried[pass] = values.isNull(row) ? 0 : Decimals.low(values, row);
            boolean fits =
                    difference.add(carriedHigh[pass], carried[pass]) && difference.fitsDigits(Type.MAX_PRECISION);
            if (!fits && depths[row] > pass && !isNullDifference(values, pass, row)) {
                firstOverflow = Math.min(firstOverflow, row);
            }
            Decimals.append(difference.high(), difference.low(), out);
        }
    }

    private void spreadNulls(Column values, int pass, ColumnBuffer out) {
        int rowsInReach = values.mayHaveNulls() ? values.size() : 1;
        for (int row = 0; row < rowsInReach; row++) {
            if (isNullDifference(values, pass, row)) {
                out.setNull(row);
            }
        }
        carriedIsNull[pass] = values.isNull(values.size() - 1);
    }

    private boolean isNullDifference(Column values, int pass, int row) {
        return values.isNull(row) || (row == 0 ? carriedIsNull[pass] : values.isNull(row - 1));
    }
}
