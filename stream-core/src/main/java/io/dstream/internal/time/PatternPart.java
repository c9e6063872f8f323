package io.dstream.internal.time;

import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.util.function.Consumer;

/**
 * One field or literal of a date pattern, in either language.
 *
 * @param letter the letter of {@link DateTimeFormatter} for what it reads, or a space for a literal
 * @param parser adds it to a formatter
 */
public record PatternPart(char letter, Consumer<DateTimeFormatterBuilder> parser) {
    /** The letter of a fraction of a second that is spelt out beyond microseconds. */
    public static final char NANOS = 'n';

    /** Takes the place of a zone's name in the text, since the JDK would read that name in a way of its own. */
    public static final String ZONE_MARK = "\0";

    static final PatternPart ZONE = new PatternPart('z', builder -> builder.appendLiteral(ZONE_MARK));

    /** As in POSIX, a two-digit year lies from 1969 to 2068. */
    private static final int FIRST_TWO_DIGIT_YEAR = 1969;

    static PatternPart literal(String text) {
        return new PatternPart(' ', builder -> builder.appendLiteral(text));
    }

    static PatternPart ofLetters(String letters) {
        return new PatternPart(letters.charAt(0), builder -> builder.appendPattern(letters));
    }

    static PatternPart twoDigitYear(TemporalField field) {
        return new PatternPart('u', builder -> builder.appendValueReduced(field, 2, 2, FIRST_TWO_DIGIT_YEAR));
    }

    static PatternPart fraction(char letter) {
        return new PatternPart(letter, builder -> builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false));
    }
}
