package io.dstream;

import static io.dstream.text.CalendarDay.SECONDS_PER_DAY;

import io.dstream.text.TimeParser;
import java.nio.charset.StandardCharsets;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user's pattern for dates, in the letters of {@link DateTimeFormatter} or of strftime. Immutable. */
public final class DatePattern {
    /** As in POSIX, a two-digit year lies from 1969 to 2068. */
    private static final int FIRST_TWO_DIGIT_YEAR = 1969;

    private static final int MAX_LENGTH = 100;
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|([A-Za-z])\\1*|.");
    private static final Pattern STRFTIME_TOKEN = Pattern.compile("%-?(.)|[^%]+");

    private final DateTimeFormatter formatter;
    private final boolean hasClock;
    private final Type typeWithClock;

    /** Reads a pattern such as {@code dd/MM/yyyy} or {@code %d.%m.%Y}, which must give a year and a month or a day. */
    public DatePattern(String given) {
        if (given.length() > 2 * MAX_LENGTH) {
            throw new PlanException(Messages.quote(given) + " is too long for a date pattern. The limit is "
                    + 2 * MAX_LENGTH + " characters.");
        }
        String pattern = given.contains("%") ? fromStrftime(given) : given;
        String letters = pattern.replaceAll("'[^']*'", "");
        hasClock = letters.matches(".*[HhKk].*");
        typeWithClock = (hasClock && letters.matches(".*[XxZzVvO].*") ? Type.INSTANT : Type.TIMESTAMP)
                .withUnit(letters.contains("SSSSSSS") ? TickUnit.NANOS : TickUnit.MICROS);
        boolean hasMonth = letters.contains("M") || letters.contains("L");
        try {
            DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
            TOKEN.matcher(pattern).results().forEach(token -> append(builder, token, pattern, hasMonth));
            if (!letters.matches(".*[dD].*")) {
                builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
            }
            formatter = builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException | IllegalStateException malformed) {
            throw refusal(given);
        }
        boolean hasDate =
                letters.matches(".*[yYu].*") && (hasMonth || letters.matches(hasClock ? ".*D.*" : ".*[mD].*"));
        if (!hasDate || (letters.contains("h") && !letters.contains("a"))) {
            throw refusal(given);
        }
    }

    private static PlanException refusal(String given) {
        return new PlanException(Messages.quote(given) + " is not a pattern for a whole date. Examples: dd/MM/yyyy,"
                + " 'M/d/yy h:mm a', 'yyyyMMdd HH:mm', %d.%m.%Y");
    }

    /** Reads the letters as people mean them: DD/MM/YYYY and dd/mm/yyyy are dd/MM/yyyy, and 4 is as good as 04. */
    private void append(DateTimeFormatterBuilder builder, MatchResult token, String pattern, boolean hasMonth) {
        String text = token.group();
        if (token.group(1) != null) {
            text = text.replace('y', 'u').replace('Y', 'u');
            text = text.equals("DD") || text.equals("D") ? text.toLowerCase(Locale.ROOT) : text;
            text = hasMonth || hasClock ? text : text.replace('m', 'M');
        }
        boolean standsAlone = !isLetterAt(pattern, token.start() - 1) && !isLetterAt(pattern, token.end());
        if (text.equals("uu")) {
            builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_TWO_DIGIT_YEAR);
        } else if (text.equals("n")) {
            builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
        } else if (text.equals("u")) {
            builder.appendPattern("uuuu");
        } else {
            builder.appendPattern(standsAlone && text.matches("dd|MM|HH|hh") ? text.substring(1) : text);
        }
    }

    private static boolean isLetterAt(String pattern, int index) {
        return index >= 0 && index < pattern.length() && Character.isLetter(pattern.charAt(index));
    }

    private static String fromStrftime(String given) {
        return STRFTIME_TOKEN.matcher(given).replaceAll(token -> {
            if (token.group(1) == null) {
                return Matcher.quoteReplacement("'" + token.group() + "'");
            }
            return switch (token.group(1)) {
                case "Y" -> "yyyy";
                case "y" -> "yy";
                case "m" -> "MM";
                case "b" -> "MMM";
                case "B" -> "MMMM";
                case "d", "e" -> "dd";
                case "j" -> "DDD";
                case "a" -> "EEE";
                case "A" -> "EEEE";
                case "H" -> "HH";
                case "I" -> "hh";
                case "M" -> "mm";
                case "S" -> "ss";
                case "f" -> "n";
                case "p" -> "a";
                case "z" -> "[XXX][X]";
                case "F" -> "yyyy-MM-dd";
                case "T" -> "HH:mm:ss";
                default -> throw refusal(given);
            };
        });
    }

    /** Returns timestamp or, if the pattern has an offset or a zone, instant; in nanoseconds if it spells them out. */
    public Type typeWithClock() {
        return typeWithClock;
    }

    /** Tells whether text fits, and leaves it in a parser. After a pattern with no clock, a clock reading may follow. */
    public boolean parse(String text, TimeParser into) {
        if (text.length() > MAX_LENGTH) {
            return false;
        }
        try {
            // This refuses most other text without the cost of an exception.
            if (formatter.parseUnresolved(text, new ParsePosition(0)) == null) {
                return false;
            }
            ParsePosition position = new ParsePosition(0);
            TemporalAccessor parsed = formatter.parse(text, position);
            LocalDate date = LocalDate.from(parsed);
            byte[] rest = text.substring(position.getIndex()).getBytes(StandardCharsets.UTF_8);
            into.setDate(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
            if (!hasClock) {
                return into.parseClock(rest, 0, rest.length);
            }
            LocalTime time = LocalTime.from(parsed);
            ZoneId zone = parsed.query(TemporalQueries.zone());
            boolean zoned = zone != null;
            if (zone != null
                    && !parsed.isSupported(ChronoField.OFFSET_SECONDS)
                    && zone.getRules().getValidOffsets(date.atTime(time)).size() != 1) {
                // The zone skips or repeats this reading, and the formatter would silently pick an instant.
                return false;
            }
            long second = zoned
                    ? parsed.getLong(ChronoField.INSTANT_SECONDS) - date.toEpochDay() * SECONDS_PER_DAY
                    : time.toSecondOfDay();
            into.setClock((int) second, time.get(ChronoField.NANO_OF_SECOND), zoned);
            return rest.length == 0;
        } catch (DateTimeException noSuchTime) {
            return false;
        }
    }
}
