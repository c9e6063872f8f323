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

    /** So many rows mostly show the scale of all, which are then scaled just once. */
    private static final int FIRST_ROWS = 32;

    /** Adding this rounds a double, and leaves the whole number in the low bits of the sum. */
    private static final double ROUNDER = 0x1.8p52;

    private final LongCodec longs;
    private final NullMask nulls;
    private final ScratchBuffer numbers = new ScratchBuffer();
    private final ScratchBuffer exceptionRows = new ScratchBuffer();

    DoubleCodec(LongCodec longs, NullMask nulls) {
        this.longs = longs;
        this.nulls = nulls;
    }

    /** Writes the values of the column whose nulls the mask has taken. */
    void write(DoubleColumn column, Output out) {
        boolean narrow = isNarrow(column.type());
        if (!writeDecimals(column, narrow, out)) {
            long[] bits = numbers.longs(column.size());
            for (int row = 0; row < column.size(); row++) {
                bits[row] = toBits(column.raw(row), narrow);
            }
            nulls.level(bits);
            out.writeByte(BITS);
            longs.write(bits, column.size(), out);
        }
    }

    /** Writes nothing and returns false if too many values are exceptions. */
    private boolean writeDecimals(DoubleColumn column, boolean narrow, Output out) {
        long[] whole = numbers.longs(column.size());
        long[] rows = exceptionRows.longs(column.size());
        int firstRows = Math.min(column.size(), FIRST_ROWS);
        int exceptions = toWhole(column, firstRows, 0, whole, rows);
        int guess = raiseScale(column, 0, rows, exceptions, firstRows / 2);
        if (guess == BITS) {
            return false;
        }
        int mostExceptions = column.size() / ROWS_PER_EXCEPTION;
        exceptions = toWhole(column, column.size(), guess, whole, rows);
        int scale = raiseScale(column, guess, rows, exceptions, mostExceptions);
        if (scale != guess && scale != BITS) {
            exceptions = toWhole(column, column.size(), scale, whole, rows);
        }
        if (exceptions > mostExceptions) {
            return false;
        }
        for (int index = 0; index < exceptions; index++) {
            int row = (int) rows[index];
            whole[row] = row == 0 || column.isNull(row - 1) ? 0 : whole[row - 1];
        }
        nulls.level(whole);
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

    /** Turns the first rows into whole numbers, lists those that do not fit, and returns how many they are. */
    private static int toWhole(DoubleColumn column, int size, int scale, long[] whole, long[] misfits) {
        boolean narrow = isNarrow(column.type());
        double power = POWERS_OF_TEN[scale];
        int count = 0;
        for (int row = 0; row < size; row++) {
            double value = column.raw(row);
            whole[row] = Double.doubleToRawLongBits(value * power + ROUNDER) - Double.doubleToRawLongBits(ROUNDER);
            if (!fits(value, power, narrow) && !column.isNull(row)) {
                misfits[count++] = row;
            }
        }
        return count;
    }

    /** Raises a scale for each listed row that a larger one fits. If too many fit none, it returns {@link #BITS}. */
    private static int raiseScale(DoubleColumn column, int least, long[] rows, int count, int mostExceptions) {
        boolean narrow = isNarrow(column.type());
        int scale = least;
        int exceptions = 0;
        for (int index = 0; index < count; index++) {
            int needed = scale;
            while (needed < POWERS_OF_TEN.length
                    && !fits(column.raw((int) rows[index]), POWERS_OF_TEN[needed], narrow)) {
                needed++;
            }
            if (needed < POWERS_OF_TEN.length) {
                scale = needed;
            } else if (++exceptions > mostExceptions) {
                return BITS;
            }
        }
        return scale;
    }

    private static boolean fits(double value, double power, boolean narrow) {
        double whole = (value * power + ROUNDER) - ROUNDER;
        return Math.abs(whole) < (narrow ? 0x1p24 : 0x1p47) && toBits(whole / power, narrow) == toBits(value, narrow);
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
