package io.dstream;

import io.dstream.internal.text.Int128;
import io.dstream.internal.text.Words;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Reads and writes the values of decimal columns, whatever their layout.
 *
 * <p>What is stored is the unscaled value: 1050 for 10.50. Up to 18 digits it is a long in a {@link LongColumn}. A wider
 * type is a {@link StringColumn} of {@link #WIDE_BYTES} a value: big-endian two's complement with the sign bit flipped,
 * so that the order of the bytes is that of the numbers. A null has no value to read.
 */
public final class Decimals {
    /** The length of a value of more than 18 digits. */
    public static final int WIDE_BYTES = 16;

    private Decimals() {}

    /** Returns the upper half of the unscaled value of a row, as 128 bits of two's complement. */
    public static long high(Column column, int row) {
        return column instanceof StringColumn wide
                ? Long.reverseBytes(Words.read(wide.bytes, wide.start(row))) ^ Long.MIN_VALUE
                : ((LongColumn) column).raw(row) >> 63;
    }

    /** Returns the lower half of the unscaled value of a row. */
    public static long low(Column column, int row) {
        return column instanceof StringColumn wide
                ? Long.reverseBytes(Words.read(wide.bytes, wide.start(row) + Long.BYTES))
                : ((LongColumn) column).raw(row);
    }

    /** Returns the value of a row, with the scale of the column. */
    public static BigDecimal get(Column column, int row) {
        long low = low(column, row);
        if (high(column, row) == low >> 63) {
            return BigDecimal.valueOf(low, column.type().scale());
        }
        return new BigDecimal(
                new Int128().read(column, row).toBigInteger(), column.type().scale());
    }

    /** Appends the unscaled value with these halves. It must have no more digits than the type. */
    public static void append(long high, long low, ColumnBuffer buffer) {
        if (buffer instanceof StringColumnBuffer wide) {
            wide.finishRow(write(high, low, wide.reserve(WIDE_BYTES), wide.position()));
        } else {
            ((LongColumnBuffer) buffer).append(low);
        }
    }

    /** Appends a value if the type holds it exactly, and tells whether it does. */
    public static boolean append(BigDecimal value, ColumnBuffer buffer) {
        Type type = buffer.type();
        if (value.scale() == type.scale() && value.precision() <= Math.min(type.precision(), Type.MAX_LONG_PRECISION)) {
            long unscaled = value.scaleByPowerOfTen(value.scale()).longValue();
            append(unscaled >> 63, unscaled, buffer);
            return true;
        }
        BigDecimal bare = value.stripTrailingZeros();
        boolean fits = bare.signum() == 0
                || (bare.scale() <= type.scale()
                        && (long) bare.precision() - bare.scale() <= type.precision() - type.scale());
        if (fits) {
            BigInteger unscaled = bare.setScale(type.scale()).unscaledValue();
            append(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue(), buffer);
        }
        return fits;
    }

    /** Writes the stored form of a wide value, and returns the position after it. */
    public static int write(long high, long low, byte[] out, int position) {
        Words.write(out, position, Long.reverseBytes(high ^ Long.MIN_VALUE));
        Words.write(out, position + Long.BYTES, Long.reverseBytes(low));
        return position + WIDE_BYTES;
    }

    static DoubleColumn toDoubles(Column column, DoubleColumnBuffer buffer) {
        double[] doubles = buffer.resize(column.size());
        buffer.addNullsOf(column);
        Int128 value = new Int128();
        int scale = column.type().scale();
        for (int row = 0; row < column.size(); row++) {
            doubles[row] = column.isNull(row) ? 0 : value.read(column, row).toDouble(scale);
        }
        return buffer.column();
    }

    static LongColumn toLongs(Column column) {
        LongColumnBuffer buffer = new LongColumnBuffer(Type.INT64);
        long[] longs = buffer.resize(column.size());
        buffer.addNullsOf(column);
        Int128 value = new Int128();
        for (int row = 0; row < column.size(); row++) {
            if (!column.isNull(row)
                    && !(value.read(column, row).truncate(column.type().scale()) && value.fitsLong())) {
                throw new DataException(
                        column.text(row) + " is not a long. Read it with getObject, or round it first.");
            }
            longs[row] = value.low();
        }
        return buffer.column();
    }
}
