package io.dstream.sinks.jdbc;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Messages;
import io.dstream.Type;
import io.dstream.ValueParser;
import io.dstream.sources.jdbc.SqlColumn;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells whether values, as they are printed, go unchanged into a column. A database would round many without a word. */
final class Fit {
    private static final int MICROS_DIGITS = 6;
    private static final int MONEY_SCALE = 2;
    private static final long MICROS_IN_DAY = TimeUnit.DAYS.toMicros(1);

    /** PostgreSQL's own types of text, which cut what is longer. */
    private static final Map<String, Integer> MOST_BYTES = Map.of("name", 63, "char", 1);
    /** PostgreSQL reports a negative scale as eleven bits without a sign. */
    private static final int SCALE_SHIFT = Integer.SIZE - 11;

    private final Type from;
    private final Type to;
    private final SqlColumn target;
    private final ValueParser parser;
    /** Whether a value need not be parsed to know that it fits and how it is spelt. */
    private final boolean isPlain;
    /** The stored values of a time must be multiples of this. */
    private final long resolution;
    /** The most characters of a text, or 0. */
    private final int length;

    /** The most bytes of a text, or 0. */
    private final int mostBytes;

    Fit(Type from, SqlColumn target, boolean isPostgres) {
        this.from = from;
        this.to = target.type().isNested() ? target.type().element() : target.type();
        this.target = target;
        this.parser = new ValueParser(to);
        this.isPlain = from.equals(to) && !to.hasUnit() && !to.equals(Type.DATE);
        this.resolution = resolutionOf(target, to, isPostgres);
        this.mostBytes = isPostgres ? MOST_BYTES.getOrDefault(target.sqlType(), 0) : 0;
        this.length = target.sqlType().matches("(?i).*char.*") ? target.precision() : 0;
    }

    private static long resolutionOf(SqlColumn target, Type type, boolean isPostgres) {
        // To other drivers, a scale of 0 may mean that they do not know.
        boolean isCoarse = type.hasUnit() && target.scale() < MICROS_DIGITS && (isPostgres || target.scale() > 0);
        return switch (target.sqlType().replaceFirst("^interval .*?(\\w+)$", "by $1")) {
            case "by year", "by month" -> Long.MAX_VALUE;
            case "by day" -> MICROS_IN_DAY;
            case "by hour" -> TimeUnit.HOURS.toMicros(1);
            case "by minute" -> TimeUnit.MINUTES.toMicros(1);
            default -> isCoarse ? (long) Math.pow(10, MICROS_DIGITS - target.scale()) : 1;
        };
    }

    /** Tells whether values of the one type can mean those of the other. Text is read as any type, and any is text. */
    boolean isPossible() {
        return from.equals(Type.STRING)
                || to.equals(Type.STRING)
                || from.kind() == to.kind()
                || (isNumeric(from) && isNumeric(to))
                || (isClockReading(from) && isClockReading(to));
    }

    private static boolean isNumeric(Type type) {
        return type.isNumber() || type.isDecimal();
    }

    private static boolean isClockReading(Type type) {
        return type.kind() == Type.Kind.DATE || type.kind() == Type.Kind.TIMESTAMP;
    }

    /** Returns why a value does not fit, or null if it does. */
    @Nullable
    String problemWith(String text) {
        if (to.equals(Type.STRING)) {
            return problemWithText(text);
        }
        if (isPlain) {
            return null;
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        boolean fits = parser.parse(bytes, 0, bytes.length)
                && (to.isFloat() ? keepsDigits(text) : parser.longValue() % resolution == 0);
        return fits ? null : "it would not stay the same. Round, truncate or convert it first";
    }

    private @Nullable String problemWithText(String text) {
        if (text.indexOf(0) >= 0) {
            return "text in a database cannot hold the character NUL. Convert the column to binary";
        }
        if (length > 0 && text.length() > length && text.codePointCount(0, text.length()) > length) {
            return "it has more than " + Messages.count(length, "character") + ". Shorten it, or widen the column";
        }
        if (mostBytes > 0 && text.getBytes(StandardCharsets.UTF_8).length > mostBytes) {
            return "it has more than " + Messages.count(mostBytes, "byte") + ". Shorten it, or widen the column";
        }
        if (target.sqlType().equals("timetz") && text.matches(".*\\.\\d{" + target.scale() + ",}[1-9].*")) {
            return "it would be rounded. Round it first";
        }
        boolean isMoney = target.sqlType().equals("money");
        if (isMoney || (target.precision() > 0 && target.isUnboundedNumber())) {
            int scale = isMoney ? MONEY_SCALE : target.scale() << SCALE_SHIFT >> SCALE_SHIFT;
            if (number(text)
                    .filter(value -> value.signum() != 0 && value.scale() > scale)
                    .isPresent()) {
                return "it would be rounded. Round it first";
            }
        }
        return null;
    }

    /** A float keeps a number if it is that number, as for 2^60, or prints as it, as for 0.1. */
    private boolean keepsDigits(String text) {
        double stored = parser.doubleValue();
        return !Double.isFinite(stored)
                || number(text)
                        .filter(value -> value.compareTo(new BigDecimal(stored)) == 0
                                || value.compareTo(new BigDecimal(
                                                Column.of(to, stored).text(0)))
                                        == 0)
                        .isPresent();
    }

    private static Optional<BigDecimal> number(String text) {
        try {
            return Optional.of(new BigDecimal(text).stripTrailingZeros());
        } catch (NumberFormatException notANumber) {
            return Optional.empty();
        }
    }

    /** Returns the value that was last found to fit, as PostgreSQL spells it. */
    String forPostgres(String text) {
        if (isPlain) {
            return text;
        }
        return switch (to.kind()) {
            case INT16, INT32, INT64 -> Long.toString(parser.longValue());
            // An interval of days drops microseconds, however many days they make.
            case DURATION ->
                resolution == MICROS_IN_DAY
                        ? parser.longValue() / MICROS_IN_DAY + " days"
                        : parser.longValue() + " microseconds";
            case DATE, TIMESTAMP, INSTANT -> withEra(text);
            default -> text;
        };
    }

    /** ISO 8601 signs the years outside 0 to 9999, and calls 1 BC the year 0. */
    private static String withEra(String time) {
        if (time.startsWith("-") || time.startsWith("0000")) {
            int yearEnd = time.indexOf('-', 1);
            int year = 1 - Integer.parseInt(time.substring(0, yearEnd));
            return String.format(Locale.ROOT, "%04d%s BC", year, time.substring(yearEnd));
        }
        return time.startsWith("+") ? time.substring(1) : time;
    }

    /** Returns a value that fits as an object that any JDBC driver takes. */
    @Nullable
    Object box(String text) {
        if (to.equals(Type.STRING)) {
            return text;
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        ColumnBuffer value = ColumnBuffer.of(to);
        parser.append(bytes, 0, bytes.length, value);
        Object boxed = value.column().getObject(0);
        return boxed instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : boxed;
    }
}
