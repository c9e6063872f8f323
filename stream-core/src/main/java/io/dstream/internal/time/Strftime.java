package io.dstream.internal.time;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the directives of strftime in the C locale, with the usual additions of GNU, Python and Rust's chrono. */
public final class Strftime {
    /** A directive with its flags, the digits of a fraction, its modifier and its letter; or a literal. */
    private static final Pattern TOKEN =
            Pattern.compile("%([-_0^#:]*)(\\.?[1-9]?(?=[fN]))?(?:[EO](?=[A-Za-z]))?(.?)|[^%]+", Pattern.DOTALL);

    private static final String NUMBERS = "YyGgmdejHkIlMSUWVuwfN";
    private static final Map<Long, String> DAYS_FROM_SUNDAY =
            Map.of(7L, "0", 1L, "1", 2L, "2", 3L, "3", 4L, "4", 5L, "5", 6L, "6");

    private Strftime() {}

    /**
     * Returns the parts of a pattern.
     *
     * @throws DateTimeException with a sentence that names a directive that is not supported
     */
    public static List<PatternPart> parse(String pattern) {
        List<MatchResult> tokens = tokens(pattern);
        return IntStream.range(0, tokens.size())
                .mapToObj(index -> part(tokens.get(index), isNumber(tokens, index - 1) || isNumber(tokens, index + 1)))
                .toList();
    }

    /**
     * Returns the literals and directives of a pattern, with those such as {@code %F} spelt out. The groups of a directive are
     * its flags, the point and digits of a fraction or null, and its letter. A literal has no groups.
     */
    public static List<MatchResult> tokens(String pattern) {
        String expanded = TOKEN.matcher(pattern).replaceAll(token -> Matcher.quoteReplacement(expand(token)));
        return TOKEN.matcher(expanded).results().toList();
    }

    private static String expand(MatchResult token) {
        return switch (String.valueOf(token.group(3))) {
            case "c" -> "%a %b %e %H:%M:%S %Y";
            case "+" -> "%a %b %e %H:%M:%S %Z %Y";
            case "D", "x" -> "%m/%d/%y";
            case "F" -> "%Y-%m-%d";
            case "v" -> "%e-%b-%Y";
            case "T", "X" -> "%H:%M:%S";
            case "R" -> "%H:%M";
            case "r" -> "%I:%M:%S %p";
            case "n" -> "\n";
            case "t" -> "\t";
            default -> token.group();
        };
    }

    private static boolean isNumber(List<MatchResult> tokens, int index) {
        String letter = index >= 0 && index < tokens.size() ? tokens.get(index).group(3) : null;
        return letter != null && !letter.isEmpty() && NUMBERS.contains(letter);
    }

    private static PatternPart part(MatchResult token, boolean touchesNumber) {
        if (token.group(3) == null) {
            return PatternPart.literal(token.group());
        }
        // Only their widths tell numbers apart that have nothing between them.
        boolean fixed = touchesNumber && !token.group(1).contains("-");
        return switch (token.group(3)) {
            case "Y" -> fixed ? number('u', ChronoField.YEAR, 4, true) : PatternPart.ofLetters("uuuu");
            case "y" -> PatternPart.twoDigitYear(ChronoField.YEAR);
            case "G" -> number('u', IsoFields.WEEK_BASED_YEAR, 4, true);
            case "g" -> PatternPart.twoDigitYear(IsoFields.WEEK_BASED_YEAR);
            case "m" -> number('M', ChronoField.MONTH_OF_YEAR, 2, fixed);
            case "b", "h", "B" -> name('M', ChronoField.MONTH_OF_YEAR, "[MMMM][MMM]");
            case "d", "e" -> number('d', ChronoField.DAY_OF_MONTH, 2, fixed);
            case "j" -> number('D', ChronoField.DAY_OF_YEAR, 3, fixed);
            case "U" -> number('w', WeekFields.of(DayOfWeek.SUNDAY, 7).weekOfYear(), 2, fixed);
            case "W" -> number('w', WeekFields.of(DayOfWeek.MONDAY, 7).weekOfYear(), 2, fixed);
            case "V" -> number('w', IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2, fixed);
            case "a", "A" -> name('E', ChronoField.DAY_OF_WEEK, "[EEEE][EEE]");
            case "u" -> number('E', ChronoField.DAY_OF_WEEK, 1, true);
            case "w" -> new PatternPart('E', builder -> builder.appendText(ChronoField.DAY_OF_WEEK, DAYS_FROM_SUNDAY));
            case "H", "k" -> number('H', ChronoField.HOUR_OF_DAY, 2, fixed);
            case "I", "l" -> number('h', ChronoField.CLOCK_HOUR_OF_AMPM, 2, fixed);
            case "p", "P" -> PatternPart.ofLetters("a");
            case "M" ->
                number(
                        'm',
                        ChronoField.MINUTE_OF_HOUR,
                        2,
                        fixed || token.group(1).isEmpty());
            case "S" ->
                number(
                        's',
                        ChronoField.SECOND_OF_MINUTE,
                        2,
                        fixed || token.group(1).isEmpty());
            case "f", "N" -> fraction(token.group(2) + token.group(3));
            case "z" ->
                new PatternPart('X', builder -> builder.appendPattern("[XXXXX][X]"), Piece.offset(true, true, true));
            case "Z" -> PatternPart.ZONE;
            case "%" -> PatternPart.literal("%");
            default ->
                throw new DateTimeException("The directive " + token.group() + " is not supported. "
                        + (token.group(3).equals("s")
                                ? "Read the seconds as a number, and give that to from_epoch."
                                : "A percent sign is written twice, and %Y is a year with its century."));
        };
    }

    /** As in strptime, a name may be full or short whichever directive reads it. */
    private static PatternPart name(char letter, ChronoField field, String forms) {
        return new PatternPart(letter, builder -> builder.appendPattern(forms), Piece.names(field, true, true));
    }

    private static PatternPart number(char letter, TemporalField field, int width, boolean fixed) {
        int fewest = fixed ? width : 1;
        return new PatternPart(
                letter,
                builder -> builder.appendValue(field, fewest, width, SignStyle.NOT_NEGATIVE),
                Piece.digits(field, fewest, width));
    }

    /** With a leading point, as in {@code %.f}, a whole second may lack both the point and the digits. */
    private static PatternPart fraction(String spelling) {
        char letter = spelling.matches("\\.?([7-9].|N)") ? PatternPart.NANOS : 'S';
        return spelling.startsWith(".")
                ? new PatternPart(
                        letter,
                        builder -> builder.appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true),
                        Piece.optionalFraction())
                : PatternPart.fraction(letter);
    }
}
