package io.dstream.sources.parquet.internal.convert;

import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.CalendarDay;
import io.dstream.internal.text.Int128;
import io.dstream.internal.text.Words;
import io.dstream.sources.parquet.internal.metadata.LeafStorage;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import java.util.HexFormat;

/** Reads the values that are stored as bytes but are not text: decimals, UUIDs, half floats, intervals and INT96. */
final class BinaryValues {
    private BinaryValues() {}

    static void convert(StringColumn stored, LeafStorage storage, ColumnBuffer to) {
        switch (storage.form()) {
            case INT96 -> timestamps(stored, storage, to);
            case INT128, UINT128 -> wideIntegers(stored, storage.form() == LeafStorage.Form.INT128, to);
            case FLOAT16 -> halfFloats(stored, (DoubleColumnBuffer) to);
            case GUID -> uuids(stored, (StringColumnBuffer) to);
            case INTERVAL -> intervals(stored, (LongColumnBuffer) to);
            default -> {
                if (!(to instanceof LongColumnBuffer longs && shortDecimals(stored, longs))) {
                    to.clear();
                    decimals(stored, to);
                }
            }
        }
    }

    private static void timestamps(StringColumn stored, LeafStorage storage, ColumnBuffer to) {
        for (int row = 0; row < stored.size(); row++) {
            if (to instanceof LongColumnBuffer ticks) {
                ticks.append(
                        Int96.ticks(stored.bytes(), stored.start(row), to.type().unit(), storage.calendar()));
            } else {
                ((StringColumnBuffer) to)
                        .append(Int96.text(Int96.instant(stored.bytes(), stored.start(row), storage.calendar())));
            }
        }
    }

    /** Reads decimals of one to eight bytes, and tells whether all were such and in range. */
    private static boolean shortDecimals(StringColumn stored, LongColumnBuffer to) {
        long[] values = to.resize(stored.size());
        long highest = to.type().highest();
        boolean areSound = true;
        for (int row = 0; row < stored.size(); row++) {
            int missing = Long.BYTES - (stored.end(row) - stored.start(row));
            long value =
                    Long.reverseBytes(Words.readPadded(stored.bytes(), stored.start(row))) >> (missing * Byte.SIZE);
            values[row] = value;
            areSound &= (missing & -Long.BYTES) == 0 && value <= highest && value >= -highest;
        }
        return areSound;
    }

    /** Each is big-endian two's complement, of any length. Nulls repeat the value before them, which is not read again. */
    private static void decimals(StringColumn stored, ColumnBuffer to) {
        byte[] bytes = stored.bytes();
        Int128 value = new Int128();
        long high = 0;
        long low = 0;
        for (int row = 0; row < stored.size(); row++) {
            ParquetDecodingException.damageUnless(stored.start(row) < stored.end(row), "a decimal has no bytes");
            if (row == 0 || stored.start(row) != stored.start(row - 1)) {
                high = bytes[stored.start(row)] >> 7;
                low = high;
                boolean fits = true;
                for (int position = stored.start(row); position < stored.end(row); position++) {
                    fits &= high >> 55 == high >> 63;
                    high = (high << 8) | (low >>> 56);
                    low = (low << 8) | (bytes[position] & 0xFF);
                }
                if (!fits || !value.set(high, low).fitsDigits(to.type().precision())) {
                    throw tooManyDigits(to);
                }
            }
            Decimals.append(high, low, to);
        }
    }

    /** Polars stores these little-endian. */
    private static void wideIntegers(StringColumn stored, boolean isSigned, ColumnBuffer to) {
        Int128 value = new Int128();
        for (int row = 0; row < stored.size(); row++) {
            long low = Words.read(stored.bytes(), stored.start(row));
            long high = Words.read(stored.bytes(), stored.start(row) + Long.BYTES);
            if ((high < 0 && !isSigned)
                    || !value.set(high, low).fitsDigits(to.type().precision())) {
                throw tooManyDigits(to);
            }
            Decimals.append(high, low, to);
        }
    }

    private static ParquetDecodingException tooManyDigits(ColumnBuffer to) {
        return ParquetDecodingException.misfit(
                "a value has more digits than " + to.type().withArticle());
    }

    private static void halfFloats(StringColumn stored, DoubleColumnBuffer to) {
        for (int row = 0; row < stored.size(); row++) {
            int bits = (stored.bytes()[stored.start(row)] & 0xFF) | (stored.bytes()[stored.start(row) + 1] << 8);
            int exponent = (bits >> 10) & 0x1F;
            int fraction = bits & 0x3FF;
            double magnitude = switch (exponent) {
                case 0 -> fraction * 0x1p-24;
                case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
                default -> Math.scalb((double) (fraction | 0x400), exponent - 25);
            };
            to.append(bits < 0 ? -magnitude : magnitude);
        }
    }

    private static void uuids(StringColumn stored, StringColumnBuffer to) {
        for (int row = 0; row < stored.size(); row++) {
            byte[] text = to.reserve(36);
            int end = to.position();
            for (int index = 0; index < 16; index++) {
                if (index >= 4 && index <= 10 && index % 2 == 0) {
                    text[end++] = '-';
                }
                int octet = stored.bytes()[stored.start(row) + index];
                text[end++] = (byte) HexFormat.of().toHighHexDigit(octet);
                text[end++] = (byte) HexFormat.of().toLowHexDigit(octet);
            }
            to.finishRow(end);
        }
    }

    /** Each is months, days and milliseconds, all unsigned. */
    private static void intervals(StringColumn stored, LongColumnBuffer to) {
        for (int row = 0; row < stored.size(); row++) {
            if ((int) Words.read(stored.bytes(), stored.start(row)) != 0) {
                throw ParquetDecodingException.misfit("an interval counts months, which have no fixed duration");
            }
            long daysAndMillis = Words.read(stored.bytes(), stored.start(row) + Integer.BYTES);
            long millis =
                    (daysAndMillis & 0xFFFF_FFFFL) * CalendarDay.MILLIS_PER_DAY + (daysAndMillis >>> Integer.SIZE);
            if (millis > Long.MAX_VALUE / 1000) {
                throw ParquetDecodingException.misfit("an interval is too long for a duration");
            }
            to.append(millis * 1000);
        }
    }
}
