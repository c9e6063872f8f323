package io.dstream.sources.xlsx.internal;

import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.NumberParser;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Reads what the XML of a cell spells, and leaves its kind and its value in fields. */
final class CellValues {
    private static final byte[] NO_TEXT = {};

    CellKind kind = CellKind.TEXT;
    long value;
    byte[] text = NO_TEXT;

    private final boolean countsFrom1904;
    private final NumberParser numbers = new NumberParser('.');
    private final Map<CellKind, ValueParser> parsers = new EnumMap<>(CellKind.class);

    CellValues(boolean countsFrom1904) {
        this.countsFrom1904 = countsFrom1904;
    }

    boolean takeText(byte[] utf8) {
        take(CellKind.TEXT, 0);
        text = utf8;
        return true;
    }

    private boolean take(CellKind ofKind, long stored) {
        kind = ofKind;
        value = stored;
        text = NO_TEXT;
        return true;
    }

    /** Takes text as the first of some kinds that it is a value of, and tells whether there was one. */
    boolean takeSpelt(String spelling, List<CellKind> kinds) {
        byte[] bytes = spelling.getBytes(StandardCharsets.UTF_8);
        for (CellKind candidate : kinds) {
            ValueParser parser = parsers.computeIfAbsent(candidate, absent -> new ValueParser(absent.type));
            if (parser.parse(bytes, 0, bytes.length)) {
                return take(candidate, parser.longValue());
            }
        }
        return false;
    }

    /** Tells whether it is a number. One that no date has stays a number, whatever its format. */
    boolean takeNumber(String spelling, CellFormat format) {
        byte[] bytes = spelling.getBytes(StandardCharsets.UTF_8);
        if (!numbers.parse(bytes, 0, bytes.length)) {
            return false;
        }
        double number = numbers.toDouble();
        boolean isTime = format.kind() != CellKind.FLOAT && format.kind() != CellKind.TEXT;
        if (isTime
                && Math.abs(number) < SerialDays.END
                && takeTime(Math.round(number * SerialDays.MILLIS_PER_DAY) * 1000, format.kind())) {
            return true;
        }
        if (numbers.isWrittenAsInteger() && numbers.fitsLong(false)) {
            return takeInteger(numbers.toLong(), format);
        }
        return (number == Math.rint(number) && Math.abs(number) <= Doubles.LARGEST_SAFE)
                ? takeInteger((long) number, format)
                : take(CellKind.FLOAT, Double.doubleToRawLongBits(number));
    }

    private boolean takeInteger(long integer, CellFormat format) {
        if (format.kind() != CellKind.TEXT || integer < 0) {
            return take(CellKind.INTEGER, integer);
        }
        String digits = Long.toString(integer);
        return takeText(("0".repeat(Math.max(format.digits() - digits.length(), 0)) + digits)
                .getBytes(StandardCharsets.UTF_8));
    }

    /** What a format hides, such as the clock of a date, is kept. */
    private boolean takeTime(long micros, CellKind shown) {
        long day = Math.floorDiv(micros, SerialDays.MICROS_PER_DAY);
        if (day == 0 && (shown == CellKind.TIME || (shown == CellKind.TIMESTAMP && !countsFrom1904))) {
            return take(CellKind.TIME, micros);
        }
        if (shown == CellKind.DURATION || (shown == CellKind.TIME && day < SerialDays.FIRST_TRUE_DAY)) {
            return take(CellKind.DURATION, micros);
        }
        if (countsFrom1904 ? day < 0 : day < 1 || day == SerialDays.FIRST_TRUE_DAY - 1) {
            return false;
        }
        long shift = countsFrom1904 ? SerialDays.DAYS_TO_1904 : day < SerialDays.FIRST_TRUE_DAY ? 1 : 0;
        long sinceEpoch = micros + (shift - SerialDays.EPOCH) * SerialDays.MICROS_PER_DAY;
        if (shown == CellKind.DATE && micros % SerialDays.MICROS_PER_DAY == 0) {
            return take(CellKind.DATE, sinceEpoch / SerialDays.MICROS_PER_DAY);
        }
        return take(shown == CellKind.INSTANT ? shown : CellKind.TIMESTAMP, sinceEpoch);
    }
}
