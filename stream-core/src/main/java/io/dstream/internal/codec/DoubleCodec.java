package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Type;

/** Floats as whole numbers over a power of ten, where that gives back the very same bits, and else as those bits. */
final class DoubleCodec {
    private static final int BITS = 0xFF;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    /** With no more exceptions than one in this many rows, decimals take less than the type's own width. */
    private static final int ROWS_PER_EXCEPTION = 16;

    private final LongCodec longs;
    private final ScratchBuffer numbers = new ScratchBuffer();
    private final ScratchBuffer exceptionRows = new ScratchBuffer();

    DoubleCodec(LongCodec longs) {
        this.longs = longs;
    }

    void write(DoubleColumn column, Output out) {
        boolean narrow = isNarrow(column.type());
        int scale = chooseScale(column, narrow);
        if (scale == BITS || !writeDecimals(column, scale, narrow, out)) {
            long[] bits = numbers.longs(column.size());
            for (int row = 0; row < column.size(); row++) {
                bits[row] = toBits(column.raw(row), narrow);
            }
            ColumnCodec.levelNulls(column, bits);
            out.writeByte(BITS);
            longs.write(bits, column.size(), out);
        }
    }

    private static int chooseScale(DoubleColumn column, boolean narrow) {
        int scale = 0;
        int exceptions = 0;
        for (int row = 0; row < column.size(); row++) {
            int needed = scale;
            while (needed < POWERS_OF_TEN.length && !column.isNull(row) && !fits(column.raw(row), needed, narrow)) {
                needed++;
            }
            if (needed < POWERS_OF_TEN.length) {
                scale = needed;
            } else if (++exceptions > column.size() / ROWS_PER_EXCEPTION) {
                return BITS;
            }
        }
        return scale;
    }

    /** Writes nothing and returns false if too many values that fitted a smaller scale are too large for this one. */
    private boolean writeDecimals(DoubleColumn column, int scale, boolean narrow, Output out) {
        long[] whole = numbers.longs(column.size());
        long[] rows = exceptionRows.longs(column.size() / ROWS_PER_EXCEPTION);
        int exceptions = 0;
        for (int row = 0; row < column.size(); row++) {
            if (fits(column.raw(row), scale, narrow)) {
                whole[row] = scaled(column.raw(row), scale);
            } else if (!column.isNull(row)) {
                if (exceptions == column.size() / ROWS_PER_EXCEPTION) {
                    return false;
                }
                rows[exceptions++] = row;
                whole[row] = row == 0 || column.isNull(row - 1) ? 0 : whole[row - 1];
            }
        }
        ColumnCodec.levelNulls(column, whole);
        out.writeByte(scale);
        longs.write(whole, column.size(), out);
        for (int index = 0; index < exceptions; index++) {
            whole[index] = toBits(column.raw((int) rows[index]), narrow);
        }
        out.writeVarInt(exceptions, true);
        longs.write(rows, exceptions, out);
        longs.write(whole, exceptions, out);
        return true;
    }

    private static long scaled(double value, int scale) {
        return (long) Math.rint(value * POWERS_OF_TEN[scale]);
    }

    private static boolean fits(double value, int scale, boolean narrow) {
        double whole = (double) scaled(value, scale);
        double back = whole / POWERS_OF_TEN[scale];
        return Math.abs(whole) < (narrow ? 0x1p24 : 0x1p47) && toBits(back, narrow) == toBits(value, narrow);
    }

    void read(Input in, DoubleColumnBuffer column, int rows) {
        boolean narrow = isNarrow(column.type());
        double[] values = column.resize(rows);
        long[] stored = numbers.longs(rows);
        int scale = in.readByteUnsigned();
        longs.read(in, stored, rows);
        if (scale == BITS) {
            for (int row = 0; row < rows; row++) {
                values[row] = fromBits(stored[row], narrow);
            }
            return;
        }
        CorruptDataException.unless(scale < POWERS_OF_TEN.length, "a scale is out of range");
        divide(stored, POWERS_OF_TEN[scale], values, rows);
        if (narrow) {
            for (int row = 0; row < rows; row++) {
                values[row] = (float) values[row];
            }
        }
        readExceptions(in, values, rows, narrow);
    }

    /** Multiplying by the inverse would be faster, but only a division rounds as parsing the decimal does. */
    private static void divide(long[] whole, double power, double[] values, int rows) {
        for (int row = 0; row < rows; row++) {
            values[row] = (double) whole[row];
        }
        // In a loop of its own, the compiler divides several at a time.
        for (int row = 0; row < rows; row++) {
            values[row] /= power;
        }
    }

    private void readExceptions(Input in, double[] values, int rows, boolean narrow) {
        int exceptions = CorruptDataException.readCount(in, rows);
        long[] where = exceptionRows.longs(exceptions);
        long[] bits = numbers.longs(exceptions);
        longs.read(in, where, exceptions);
        longs.read(in, bits, exceptions);
        for (int index = 0; index < exceptions; index++) {
            CorruptDataException.unless(where[index] >= 0 && where[index] < rows, "a row is out of range");
            values[(int) where[index]] = fromBits(bits[index], narrow);
        }
    }

    private static boolean isNarrow(Type type) {
        return type.equals(Type.FLOAT32);
    }

    private static long toBits(double value, boolean narrow) {
        return narrow ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }

    private static double fromBits(long bits, boolean narrow) {
        return narrow ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }
}
