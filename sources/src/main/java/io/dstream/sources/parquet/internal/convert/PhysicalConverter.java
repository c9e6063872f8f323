package io.dstream.sources.parquet.internal.convert;

import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.CalendarDay;
import io.dstream.internal.text.Words;
import io.dstream.sources.parquet.internal.metadata.HybridCalendar;
import io.dstream.sources.parquet.internal.metadata.LeafStorage;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Turns stored values into a buffer of our type, which is valid until the next call. A decoder fills {@link #numbers} or
 * {@link #ranges}, and then asks for the result.
 */
public final class PhysicalConverter {
    private static final long MICROS_PER_MILLI = 1000;
    private static final long MICROS_PER_SECOND = 1_000_000;

    public final LeafStorage storage;
    public final StringColumnBuffer ranges;

    private final Type type;
    private final boolean keepsBytes;
    private final LongColumnBuffer longs;
    private final ColumnBuffer converted;
    private long[] numbers = {};

    public PhysicalConverter(LeafStorage storage) {
        this.storage = storage;
        type = storage.type();
        keepsBytes = storage.keepsBytes();
        ranges = new StringColumnBuffer(keepsBytes ? type : Type.BINARY);
        longs = new LongColumnBuffer(type.isFloat() || type.isHeldAsBytes() ? Type.INT64 : type);
        converted = ColumnBuffer.of(type);
    }

    /** Returns the array for so many stored numbers: integers with their sign extended, or the bits of floats. */
    public long[] numbers(int count) {
        numbers = longs.resize(count);
        return numbers;
    }

    /** Takes values of one width that lie one after another, in an array that goes on for a word after them. */
    public ColumnBuffer fromPlain(byte[] bytes, int start, int count) {
        int width = storage.width();
        if (storage.isBytes()) {
            ranges.borrow(bytes, count);
            for (int index = 0; index < count; index++) {
                ranges.set(index, start + index * width, start + (index + 1) * width);
            }
            return fromRanges();
        }
        ByteBuffer plain = ByteBuffer.wrap(bytes, start, count * width).order(ByteOrder.LITTLE_ENDIAN);
        if (converted instanceof DoubleColumnBuffer doubles && width == Double.BYTES) {
            plain.asDoubleBuffer().get(doubles.resize(count), 0, count);
            return doubles;
        }
        if (width == Long.BYTES) {
            plain.asLongBuffer().get(numbers(count), 0, count);
        } else {
            widen(bytes, start, numbers(count), count);
        }
        return fromNumbers();
    }

    /** Does the same for the values at some places after a start. */
    public ColumnBuffer fromPlain(byte[] bytes, int start, int[] picks, int count) {
        int width = storage.width();
        if (storage.isBytes()) {
            ranges.borrow(bytes, count);
            for (int index = 0; index < count; index++) {
                ranges.set(index, start + picks[index] * width, start + (picks[index] + 1) * width);
            }
            return fromRanges();
        }
        if (converted instanceof DoubleColumnBuffer doubles && width == Double.BYTES) {
            pickDoubles(bytes, start, picks, doubles.resize(count), count);
            return doubles;
        }
        pickIntegers(bytes, start, width, picks, numbers(count), count);
        return fromNumbers();
    }

    private static void pickDoubles(byte[] bytes, int start, int[] picks, double[] out, int count) {
        for (int index = 0; index < count; index++) {
            out[index] = Double.longBitsToDouble(Words.read(bytes, start + picks[index] * Double.BYTES));
        }
    }

    private static void pickIntegers(byte[] bytes, int start, int width, int[] picks, long[] out, int count) {
        int unused = Long.SIZE - width * Byte.SIZE;
        for (int index = 0; index < count; index++) {
            out[index] = Words.read(bytes, start + picks[index] * width) << unused >> unused;
        }
    }

    private static void widen(byte[] bytes, int start, long[] out, int count) {
        for (int index = 0; index < count; index++) {
            out[index] = (int) Words.read(bytes, start + index * Integer.BYTES);
        }
    }

    public ColumnBuffer fromNumbers() {
        int count = longs.size();
        requireTyped();
        if (converted instanceof DoubleColumnBuffer floats) {
            toFloats(floats.resize(count), count);
            return floats;
        }
        if (type.kind() == Type.Kind.UINT32) {
            dropSigns(count);
        } else if (storage.form() == LeafStorage.Form.MILLIS) {
            if (type.equals(Type.DATE)) {
                toDays(count);
            } else {
                toMicros(count, MICROS_PER_MILLI);
            }
        } else if (storage.form() == LeafStorage.Form.SECONDS) {
            toMicros(count, MICROS_PER_SECOND);
        }
        if (storage.calendar() != null) {
            rebase(count, storage.calendar());
        }
        if (type.kind() == Type.Kind.TIME || type.highest() < Integer.MAX_VALUE || type.isDecimal()) {
            checkRange(count);
        }
        return longs;
    }

    private void toFloats(double[] out, int count) {
        for (int index = 0; index < count; index++) {
            out[index] = Float.intBitsToFloat((int) numbers[index]);
        }
    }

    private void dropSigns(int count) {
        for (int index = 0; index < count; index++) {
            numbers[index] &= 0xFFFF_FFFFL;
        }
    }

    private void toMicros(int count, long factor) {
        long largest = Long.MAX_VALUE / factor;
        for (int index = 0; index < count; index++) {
            long stored = numbers[index];
            if (stored > largest || stored < -largest) {
                throw misfit(stored);
            }
            numbers[index] = stored * factor;
        }
    }

    private void toDays(int count) {
        for (int index = 0; index < count; index++) {
            long millis = numbers[index];
            numbers[index] = millis / CalendarDay.MILLIS_PER_DAY;
            if (millis % CalendarDay.MILLIS_PER_DAY != 0 || !type.holds(numbers[index])) {
                throw misfit(millis);
            }
        }
    }

    private void rebase(int count, HybridCalendar calendar) {
        boolean isDate = type.equals(Type.DATE);
        for (int index = 0; index < count; index++) {
            numbers[index] = isDate
                    ? HybridCalendar.rebaseDay(numbers[index])
                    : calendar.rebaseTicks(numbers[index], type.unit());
        }
    }

    private void requireTyped() {
        ParquetDecodingException.damageUnless(
                storage.form() != LeafStorage.Form.NULL, "a column of the null type has a value");
    }

    private void checkRange(int count) {
        long lowest = type.lowest();
        long highest = type.highest();
        boolean isTime = type.kind() == Type.Kind.TIME;
        for (int index = 0; index < count; index++) {
            if (isTime ? !type.holds(numbers[index]) : numbers[index] < lowest || numbers[index] > highest) {
                throw misfit(numbers[index]);
            }
        }
    }

    private ParquetDecodingException misfit(long stored) {
        return ParquetDecodingException.misfit(
                "the stored number " + stored + " is out of range for " + type.withArticle());
    }

    public ColumnBuffer fromRanges() {
        if (keepsBytes) {
            return ranges;
        }
        requireTyped();
        converted.clear();
        BinaryValues.convert(ranges.column(), storage, converted);
        return converted;
    }
}
