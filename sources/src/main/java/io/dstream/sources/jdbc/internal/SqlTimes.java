package io.dstream.sources.jdbc.internal;

import io.dstream.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells times for a database, and respells those of its own that are not in ISO 8601. */
public final class SqlTimes {
    /** PostgreSQL puts the era last, and DuckDB after the date. */
    private static final Pattern DATE = Pattern.compile("(\\d{4,7})(-\\d\\d-\\d\\d)( \\(BC\\))?(.*?)( BC)?");

    private static final Pattern SPAN =
            Pattern.compile("(?=.)(?:(-?\\d+) days? ?)?(?:(-?)(\\d+):(\\d\\d):(\\d\\d(?:\\.\\d+)?))?");

    private SqlTimes() {}

    /** Spells a time as SQL does, with a space before the clock, and always with its seconds. Other values stay. */
    public static Object asText(Object value) {
        if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        } else if (value instanceof LocalDateTime time) {
            return asText(time.toLocalDate()) + " " + asText(time.toLocalTime());
        } else if (value instanceof Instant instant) {
            return asText(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + "Z";
        }
        return value instanceof LocalDate ? value.toString() : value;
    }

    /** Returns the text as it is if it has none of these spellings. */
    static String toIso(String text, Type type) {
        return type.kind() == Type.Kind.DURATION ? duration(text) : withSignedYear(text);
    }

    private static String duration(String text) {
        Matcher span = SPAN.matcher(text);
        if (!span.matches()) {
            return text;
        }
        String sign = span.group(2);
        String clock = sign == null
                ? ""
                : "T" + sign + span.group(3) + "H" + sign + span.group(4) + "M" + sign + span.group(5) + "S";
        return "P" + Objects.requireNonNullElse(span.group(1), "0") + "D" + clock;
    }

    /** ISO 8601 signs the years outside 0 to 9999, and calls 1 BC the year 0. */
    private static String withSignedYear(String text) {
        Matcher date = DATE.matcher(text);
        if (!date.matches()) {
            return text;
        }
        int year = Integer.parseInt(date.group(1));
        boolean isBc = date.group(3) != null || date.group(5) != null;
        return String.format(Locale.ROOT, "%+05d%s%s", isBc ? 1 - year : year, date.group(2), date.group(4));
    }
}
