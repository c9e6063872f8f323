package io.dstream.internal.time;

import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One field or literal of a date pattern, in either language.
 *
 * @param letter the letter of {@link DateTimeFormatter} for what it reads, or a space for a literal
 * @param parser adds it to a formatter
 * @param piece its usual spelling, if that is plain enough for a {@link PlainLayout}
 */
public record PatternPart(
        char letter,
        Consumer<DateTimeFormatterBuilder> parser,
        @Nullable Piece piece) {
    /** The letter of a fraction of a second that is spelt out beyond microseconds. */
    public static final char NANOS = 'n';

    /** Takes the place of a zone's name in the text, since the JDK would read that name in a way of its own. */
    public static final String ZONE_MARK = "\0";

    static final PatternPart ZONE = new PatternPart('z', builder -> builder.appendLiteral(ZONE_MARK));

    /** As in POSIX, a two-digit year lies from 1969 to 2068. */
    private static final int FIRST_TWO_DIGIT_YEAR = 1969;

    PatternPart(char letter, Consumer<DateTimeFormatterBuilder> parser) {
        this(letter, parser, null);
    }

    static PatternPart literal(String text) {
        return new PatternPart(' ', builder -> builder.appendLiteral(text), Piece.literal(text));
    }

    static PatternPart ofLetters(String letters) {
        return new PatternPart(letters.charAt(0), builder -> builder.appendPattern(letters), pieceOf(letters));
    }

    private static @Nullable Piece pieceOf(String letters) {
        int width = letters.length();
        return switch (letters) {
            case "uuuu" -> Piece.digits(ChronoField.YEAR, width, width);
            case "M", "MM" -> Piece.digits(ChronoField.MONTH_OF_YEAR, width, 2);
            case "d", "dd" -> Piece.digits(ChronoField.DAY_OF_MONTH, width, 2);
            case "H", "HH" -> Piece.digits(ChronoField.HOUR_OF_DAY, width, 2);
            case "h", "hh" -> Piece.digits(ChronoField.CLOCK_HOUR_OF_AMPM, width, 2);
            case "m", "mm" -> Piece.digits(ChronoField.MINUTE_OF_HOUR, width, 2);
            case "s", "ss" -> Piece.digits(ChronoField.SECOND_OF_MINUTE, width, 2);
            case "SSS", "SSSSSS", "SSSSSSSSS" -> Piece.digits(ChronoField.NANO_OF_SECOND, width, width);
            case "MMM", "MMMM" -> Piece.names(ChronoField.MONTH_OF_YEAR, width == 4, width < 4);
            case "E", "EE", "EEE", "EEEE" -> Piece.names(ChronoField.DAY_OF_WEEK, width == 4, width < 4);
            case "a" -> Piece.halfOfDay();
            case "X", "XX", "XXX" -> Piece.offset(width == 3, width < 3, true);
            case "x", "xx", "xxx" -> Piece.offset(width == 3, width < 3, false);
            case "Z", "ZZ", "ZZZ" -> Piece.offset(false, true, false);
            default -> letters.matches("[-/.,:_ ]|'[^']+'") ? Piece.literal(letters.replace("'", "")) : null;
        };
    }

    static PatternPart twoDigitYear(TemporalField field) {
        return new PatternPart(
                'u',
                builder -> builder.appendValueReduced(field, 2, 2, FIRST_TWO_DIGIT_YEAR),
                Piece.digits(field, 2, 2));
    }

    static int withCentury(int twoDigitYear) {
        return FIRST_TWO_DIGIT_YEAR + Math.floorMod(twoDigitYear - FIRST_TWO_DIGIT_YEAR, 100);
    }

    static PatternPart fraction(char letter) {
        return new PatternPart(
                letter,
                builder -> builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false),
                Piece.digits(ChronoField.NANO_OF_SECOND, 1, 9));
    }
}
