package io.dstream.internal.convert;

import io.dstream.internal.text.PowersOfTen;
import io.dstream.internal.text.Words;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads durations in ISO 8601, or as people type them: {@code 500ms 30s 5m 2h 1d 1w 36:00:00}. */
final class DurationParser {
    private static final int MOST_DIGITS = 18;
    private static final int NANO_DIGITS = 9;

    /** Spares most other text the exception of {@link Duration#parse}. */
    private static final Pattern ISO_START = Pattern.compile("[-+]?[Pp][Tt]?[-+]?[0-9]");

    private DurationParser() {}

    /** Returns null unless the range is a duration. */
    static @Nullable Duration parse(byte[] text, int start, int end) {
        int first = start < end && text[start] == '-' ? start + 1 : start;
        int stop = skipDigits(text, first, end);
        try {
            if (stop == first) {
                return parseIso(new String(text, start, end - start, StandardCharsets.ISO_8859_1));
            }
            long count = valueOf(text, first, stop);
            Duration size = stop < end && text[stop] == ':'
                    ? parseClock(count, text, stop, end)
                    : stop - first > MOST_DIGITS ? null : parseUnit(count, text, stop, end);
            return size == null || first == start ? size : size.negated();
        } catch (DateTimeParseException | ArithmeticException notADuration) {
            return null;
        }
    }

    private static @Nullable Duration parseIso(String text) {
        return ISO_START.matcher(text).lookingAt() ? Duration.parse(text) : null;
    }

    private static @Nullable Duration parseUnit(long count, byte[] text, int start, int end) {
        return switch (new String(text, start, end - start, StandardCharsets.ISO_8859_1)) {
            case "ns" -> Duration.ofNanos(count);
            case "us" -> Duration.of(count, ChronoUnit.MICROS);
            case "ms" -> Duration.ofMillis(count);
            case "s" -> Duration.ofSeconds(count);
            case "m" -> Duration.ofMinutes(count);
            case "h" -> Duration.ofHours(count);
            case "d" -> Duration.ofDays(count);
            case "w" -> Duration.ofDays(7 * count);
            default -> null;
        };
    }

    /** Reads the {@code :mm:ss} that follows some hours, and its fraction if it has one. */
    private static @Nullable Duration parseClock(long hours, byte[] text, int start, int end) {
        int point = start + ":mm:ss".length();
        if (point > end || !isSixtieths(text, start) || !isSixtieths(text, start + 3)) {
            return null;
        }
        Duration whole = Duration.ofHours(hours)
                .plusSeconds(60 * valueOf(text, start + 1, start + 3) + valueOf(text, start + 4, point));
        if (point == end) {
            return whole;
        }
        int digits = end - point - 1;
        return text[point] == '.' && digits > 0 && digits <= NANO_DIGITS && skipDigits(text, point + 1, end) == end
                ? whole.plusNanos(valueOf(text, point + 1, end) * PowersOfTen.asLong(NANO_DIGITS - digits))
                : null;
    }

    private static boolean isSixtieths(byte[] text, int colon) {
        return text[colon] == ':' && skipDigits(text, colon + 1, colon + 3) == colon + 3 && text[colon + 1] < '6';
    }

    private static int skipDigits(byte[] text, int start, int end) {
        int position = start;
        while (position < end && Words.isDigit(text[position])) {
            position++;
        }
        return position;
    }

    private static long valueOf(byte[] digits, int start, int end) {
        long value = 0;
        for (int position = start; position < end; position++) {
            value = Math.addExact(Math.multiplyExact(value, 10), digits[position] - '0');
        }
        return value;
    }
}
