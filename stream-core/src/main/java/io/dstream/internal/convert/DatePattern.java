package io.dstream.internal.convert;

import io.dstream.PlanException;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.internal.text.TimeParser;
import io.dstream.internal.time.PatternLetters;
import io.dstream.internal.time.PatternPart;
import io.dstream.internal.time.PlainLayout;
import io.dstream.internal.time.Strftime;
import io.dstream.internal.time.ZoneNames;
import java.nio.charset.StandardCharsets;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A user's pattern for dates, in the letters of {@link DateTimeFormatter} or of strftime. Immutable. */
public final class DatePattern {
    private static final int MAX_LENGTH = 100;

    /** A name in full, a region, an offset, or an abbreviation. */
    private static final Pattern ZONE = Pattern.compile(
            "(?:[a-z]+ ){1,4}time\\b|[a-z]+(?:/[a-z][\\w+-]*)+|(?:UTC?|GMT)?[+-]\\d\\d?(?::?\\d\\d)?|[a-z]+(?:\\d[a-z]DT)?",
            Pattern.CASE_INSENSITIVE);

    private final DateTimeFormatter formatter;
    private final @Nullable PlainLayout layout;

    /** Reads as far as the name of a zone, if the pattern has one. */
    private final @Nullable DateTimeFormatter beforeZone;

    private final boolean hasClock;
    private final Type typeWithClock;

    /** Reads a pattern such as {@code dd/MM/yyyy} or {@code %d.%m.%Y}, which must give a year and a month or a day. */
    public DatePattern(String given) {
        if (given.length() > 2 * MAX_LENGTH) {
            throw new PlanException(Messages.quote(given) + " is too long for a date pattern. The limit is "
                    + 2 * MAX_LENGTH + " characters.");
        }
        try {
            List<PatternPart> parts = given.contains("%") ? Strftime.parse(given) : PatternLetters.parse(given);
            String letters =
                    parts.stream().map(part -> String.valueOf(part.letter())).collect(Collectors.joining());
            hasClock = hasAny(letters, "HhKk");
            if (!givesDate(letters) || !givesClockOrNone(letters)) {
                throw refusal(given);
            }
            typeWithClock = (hasClock && hasAny(letters, "XxZzO") ? Type.INSTANT : Type.TIMESTAMP)
                    .withUnit(letters.indexOf(PatternPart.NANOS) >= 0 ? TickUnit.NANOS : TickUnit.MICROS);
            formatter = formatter(parts, !hasAny(letters, "dDw"));
            layout = PlainLayout.of(parts);
            beforeZone = letters.contains("z") ? formatter(parts.subList(0, letters.indexOf('z')), false) : null;
        } catch (DateTimeException unsupported) {
            throw new PlanException("Cannot use the date pattern " + Messages.quote(given) + ". "
                    + Messages.visible(String.valueOf(unsupported.getMessage())));
        } catch (IllegalArgumentException | IllegalStateException malformed) {
            throw refusal(given);
        }
    }

    private static boolean givesDate(String letters) {
        return letters.contains("u") && (hasAny(letters, "MLD") || (letters.contains("w") && letters.contains("E")));
    }

    /** Minutes without an hour would be dropped, and an hour of the half day may lie in either half. */
    private static boolean givesClockOrNone(String letters) {
        return hasAny(letters, "hK") ? letters.contains("a") : hasAny(letters, "Hk") || !hasAny(letters, "msSnAN");
    }

    private static boolean hasAny(String letters, String wanted) {
        return wanted.chars().anyMatch(letter -> letters.indexOf(letter) >= 0);
    }

    private static DateTimeFormatter formatter(List<PatternPart> parts, boolean lacksDay) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        parts.forEach(part -> part.parser().accept(builder));
        if (lacksDay) {
            builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
        }
        return builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }

    private static PlanException refusal(String given) {
        return new PlanException(Messages.quote(given) + " is not a pattern for a whole date. Examples: dd/MM/yyyy,"
                + " 'M/d/yy h:mm a', 'yyyyMMdd HH:mm', %d.%m.%Y");
    }

    /** Returns timestamp or, if the pattern has an offset or a zone, instant; in nanoseconds if it spells them out. */
    public Type typeWithClock() {
        return typeWithClock;
    }

    /** Tells whether text fits, and leaves it in a parser. After a pattern with no clock, a clock reading may follow. */
    public boolean parse(String text, TimeParser into) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return parse(bytes, 0, bytes.length, into);
    }

    /** Does the same for a range of UTF-8. */
    public boolean parse(byte[] text, int start, int end, TimeParser into) {
        PlainLayout.Verdict verdict =
                layout == null ? PlainLayout.Verdict.UNSURE : layout.parse(text, start, end, into);
        return verdict == PlainLayout.Verdict.UNSURE
                ? parseByFormatter(new String(text, start, end - start, StandardCharsets.UTF_8), into)
                : verdict == PlainLayout.Verdict.FITS;
    }

    private boolean parseByFormatter(String text, TimeParser into) {
        Match match = match(text);
        if (match == null) {
            return false;
        }
        LocalDateTime reading = match.reading();
        into.setDate(reading.getYear(), reading.getMonthValue(), reading.getDayOfMonth());
        if (!hasClock) {
            byte[] rest = match.rest().getBytes(StandardCharsets.UTF_8);
            return into.parseClock(rest, 0, rest.length);
        }
        List<ZoneOffset> offsets = match.offsets();
        if (offsets.size() != 1 || !match.rest().isEmpty()) {
            return false;
        }
        into.setClock(
                reading.toLocalTime().toSecondOfDay() - offsets.get(0).getTotalSeconds(),
                reading.get(ChronoField.NANO_OF_SECOND),
                match.offset() != null || match.zone() != null);
        return true;
    }

    /** Returns the reason and the remedy if text fits but for its time zone, and otherwise null. */
    public @Nullable String zoneProblem(String text) {
        Match match = hasClock ? match(text) : null;
        if (match == null || match.zone() == null || match.offsets().size() == 1) {
            return null;
        }
        String zone = match.zone();
        if (ZoneNames.find(zone) != null) {
            return "The clocks of " + zone + (match.offsets().isEmpty() ? " skip" : " repeat")
                    + " that reading. Read it as a timestamp, with the zone as quoted text in the pattern, and give"
                    + " at_zone the choice 'earlier' or 'later'.";
        }
        String meanings = ZoneNames.meaningsInText(zone);
        return "The time zone " + zone + (meanings == null ? " is unknown" : " may mean " + meanings)
                + ". Read the column as text and put the offset in its place, as in parse_timestamp(replace(x, '"
                + zone + "', '+hh:mm'), 'pattern').";
    }

    private @Nullable Match match(String text) {
        if (text.length() > MAX_LENGTH) {
            return null;
        }
        try {
            StringBuilder marked = new StringBuilder(text);
            String zone = takeZone(marked);
            // This refuses most other text without the cost of an exception.
            TemporalAccessor fields = parsePadded(formatter, marked, new ParsePosition(0));
            if (fields == null) {
                return null;
            }
            ParsePosition position = new ParsePosition(0);
            TemporalAccessor parsed = resolverOf(fields).parse(marked, position);
            return new Match(
                    LocalDate.from(parsed).atTime(hasClock ? LocalTime.from(parsed) : LocalTime.MIDNIGHT),
                    parsed.query(TemporalQueries.offset()),
                    zone,
                    marked.substring(position.getIndex()));
        } catch (DateTimeException noSuchTime) {
            return null;
        }
    }

    /** Takes 24:00 as the next midnight. The style that does so would also move 30 February, so the day is checked. */
    private DateTimeFormatter resolverOf(TemporalAccessor fields) {
        if (!fields.isSupported(ChronoField.HOUR_OF_DAY) || fields.getLong(ChronoField.HOUR_OF_DAY) != 24) {
            return formatter;
        }
        boolean isRealDay = YearMonth.from(fields).isValidDay(fields.get(ChronoField.DAY_OF_MONTH));
        return isRealDay ? formatter.withResolverStyle(ResolverStyle.SMART) : formatter;
    }

    /** Returns the name of the zone, if there is one, and leaves a mark in its place. */
    private @Nullable String takeZone(StringBuilder text) {
        ParsePosition position = new ParsePosition(0);
        if (beforeZone == null || parsePadded(beforeZone, text, position) == null) {
            return null;
        }
        Matcher name = ZONE.matcher(text.toString()).region(position.getIndex(), text.length());
        if (!name.lookingAt()) {
            return null;
        }
        text.replace(name.start(), name.end(), PatternPart.ZONE_MARK);
        return name.group();
    }

    /** Parses the fields, and turns into a zero each space that stands where the first digit of a number is due. */
    private static @Nullable TemporalAccessor parsePadded(
            DateTimeFormatter format, StringBuilder text, ParsePosition position) {
        while (true) {
            TemporalAccessor fields = format.parseUnresolved(text, position);
            int fault = position.getErrorIndex();
            if (fields != null || !isPadding(text, fault)) {
                return fields;
            }
            text.setCharAt(fault, '0');
            position.setErrorIndex(-1);
        }
    }

    private static boolean isPadding(CharSequence text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) == ' ') {
            end++;
        }
        return end > start && end < text.length() && Character.isDigit(text.charAt(end));
    }

    /** What the start of a text says, and the rest of it. */
    private record Match(
            LocalDateTime reading,
            @Nullable ZoneOffset offset,
            @Nullable String zone,
            String rest) {
        /** Returns the offsets that the reading may have. One that is spelt out settles what a name leaves open. */
        List<ZoneOffset> offsets() {
            if (offset != null || zone == null) {
                return List.of(offset == null ? ZoneOffset.UTC : offset);
            }
            ZoneId id = ZoneNames.find(zone);
            return id == null ? List.of() : id.getRules().getValidOffsets(reading);
        }
    }
}
