package io.dstream.sources.jsonl.internal;

import io.dstream.Type;
import io.dstream.internal.convert.DatePattern;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.NumberParser;
import io.dstream.internal.text.PlainNumbers;
import io.dstream.internal.text.TimeParser;
import io.dstream.internal.text.Words;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.sources.internal.infer.DateTraits;
import io.dstream.sources.internal.infer.DigitTally;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Tells which types could hold a number or a string without loss, and what else is of note in how it is spelt. These
 * traits are a set of bits, and those of a key are the ones that all its values share. One for each worker.
 */
final class JsonValueTraits {
    /** The {@link DateTraits} come first. The same, for a value as the user's pattern reads it, lie so many bits higher. */
    private static final int BY_PATTERN = 8;

    static final int ANY = -1;
    static final int BOOL = 1 << 16;
    static final int INT64 = 1 << 17;
    static final int FLOAT64 = 1 << 18;
    /** It is a number within the range of a float, if perhaps with more digits. */
    static final int NUMBER = 1 << 19;
    /** It is a number that is printed as it is written. */
    static final int AS_PRINTED = 1 << 20;

    static final int QUOTED_NUMBER = 1 << 21;
    /** It is only digits in quotes, as identifiers often are. */
    static final int QUOTED_DIGITS = 1 << 22;
    /** It is shaped like {@code 14/01/2026}. */
    static final int DATE_SHAPED = 1 << 23;

    /** The traits that {@link ClockTraits} gives lie so many bits higher. */
    private static final int CLOCK = 24;

    /** The empty string rules out any type but string, yet says nothing of what the other strings hold. */
    private static final int OF_EMPTY_STRING = QUOTED_NUMBER | QUOTED_DIGITS | DATE_SHAPED;

    private static final int ALWAYS_EXACT_DIGITS = 15;
    private static final int YEAR_DIGITS = 4;
    private static final int LONGEST_MONTH = "September".length();

    /** JSON has no literal for these, so strict writers put them in quotes. */
    private static final byte[][] FLOAT_WORDS = Stream.of("NaN", "Infinity", "-Infinity")
            .map(word -> word.getBytes(StandardCharsets.US_ASCII))
            .toArray(byte[][]::new);

    private final NumberParser numbers = new NumberParser('.');
    private final TimeParser times = new TimeParser();

    /** Returns the traits of values as the user's pattern reads them. */
    static int byPattern(int traits) {
        return traits >> BY_PATTERN;
    }

    /** Returns the traits that values have as times of day. */
    static int asClocks(int traits) {
        return traits >>> CLOCK;
    }

    int ofInteger(byte[] text, int start, int end, DigitTally digits) {
        if (end - start <= ALWAYS_EXACT_DIGITS) {
            digits.addExact(end - start - (text[start] == '-' ? 1 : 0), 0);
            return INT64 | FLOAT64 | NUMBER | AS_PRINTED;
        }
        if (!numbers.parse(text, start, end)) {
            return 0;
        }
        digits.add(numbers);
        int types = !numbers.fitsLong(false) ? 0 : Doubles.isSafe(numbers.toLong()) ? INT64 | FLOAT64 : INT64;
        return types | NUMBER | AS_PRINTED;
    }

    int ofFraction(byte[] text, int start, int end, DigitTally digits) {
        if (!Double.isNaN(PlainNumbers.parseDouble(text, start, end, (byte) '.'))) {
            int first = text[start] == '-' ? start + 1 : start;
            int point = Words.indexOf(text, first, end, (byte) '.');
            digits.addExact(text[first] == '0' ? 0 : point - first, end - point - 1);
            return FLOAT64 | NUMBER | (text[end - 1] != '0' || end - point == 2 ? AS_PRINTED : 0);
        }
        if (!numbers.parse(text, start, end) || numbers.isLostIn(numbers.toDouble())) {
            return 0;
        }
        digits.add(numbers);
        return FLOAT64 | NUMBER;
    }

    int ofString(byte[] text, int start, int end) {
        if (times.parseIso(text, start, end)) {
            return ofTime();
        }
        if (start == end) {
            return OF_EMPTY_STRING;
        }
        if (numbers.parse(text, start, end)) {
            if (isFloatWord(text, start, end)) {

                return FLOAT64 | NUMBER | AS_PRINTED | QUOTED_NUMBER;
            }
            boolean isCode = numbers.looksLikeCode()
                    || numbers.hasBareExponent()
                    || numbers.isWord()
                    || (numbers.hasPlusSign() && numbers.isWrittenAsInteger());
            return isCode
                    ? 0
                    : QUOTED_NUMBER | (numbers.isWrittenAsInteger() && !numbers.hasMinusSign() ? QUOTED_DIGITS : 0);
        }
        return isDateShaped(text, start, end) ? DATE_SHAPED : ClockTraits.traits(text, start, end, times) << CLOCK;
    }

    /** Looks for a day and a month, in either order and the month perhaps by name, before a year. */
    private static boolean isDateShaped(byte[] text, int start, int end) {
        int position = start;
        int names = 0;
        for (int part = 0; part < 2; part++) {
            int first = position;
            boolean isName = position < end && !Words.isDigit(text[position]);
            while (position < end && (isName ? Character.isLetter(text[position]) : Words.isDigit(text[position]))) {
                position++;
            }
            names += isName ? 1 : 0;
            boolean fits = position > first && position - first <= (isName ? LONGEST_MONTH : 2);
            if (!fits || names > 1 || position + 2 >= end || "/.-, ".indexOf(text[position]) < 0) {
                return false;
            }
            position += text[position + 1] == ' ' ? 2 : 1;
        }
        int year = position;
        while (position < end && Words.isDigit(text[position])) {
            position++;
        }
        return position - year == YEAR_DIGITS || (position - year == 2 && text[year - 1] == '/');
    }

    /** Returns the traits that a pattern adds to a string or an integer, unless they are no longer of interest. */
    int ofPattern(DatePattern pattern, byte[] text, int start, int end, int wanted) {
        boolean fits = (byPattern(wanted) & DateTraits.ALIKE_IN_OFFSET) != 0 && pattern.parse(text, start, end, times);
        return fits ? ofTime() << BY_PATTERN : 0;
    }

    private int ofTime() {
        return DateTraits.of(times, Type.DATE.holds(times.epochDay()));
    }

    private static boolean isFloatWord(byte[] text, int start, int end) {
        for (byte[] word : FLOAT_WORDS) {
            if (Arrays.equals(word, 0, word.length, text, start, end)) {
                return true;
            }
        }
        return false;
    }
}
