package io.dstream.sources.jsonl;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.text.ExactDoubles;
import io.dstream.text.NumberParser;
import io.dstream.text.TimeParser;
import io.dstream.text.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Tells which types could hold a number or a string without loss, as a set of bits. One for each worker. */
final class Spelling {
    /** The types that can be inferred, in order of preference. A bit stands for each. */
    private static final List<Type> TYPES = List.of(
            Type.BOOL,
            Type.INT64,
            Type.FLOAT64,
            Type.DATE,
            Type.TIMESTAMP,
            Type.TIMESTAMP.withUnit(TickUnit.NANOS),
            Type.INSTANT,
            Type.INSTANT.withUnit(TickUnit.NANOS));

    static final int ANY = -1;
    static final int BOOL = bit(Type.BOOL);
    private static final int INT64 = bit(Type.INT64);
    private static final int FLOAT64 = bit(Type.FLOAT64);
    private static final int DATE = bit(Type.DATE);
    private static final int TIMESTAMP = bit(Type.TIMESTAMP);
    private static final int INSTANT = bit(Type.INSTANT);

    private static final int ALWAYS_EXACT_DIGITS = 15;
    private static final int ALWAYS_IN_RANGE_LENGTH = 300;

    /** JSON has no literal for these, so strict writers put them in quotes. */
    private static final byte[][] FLOAT_WORDS = Stream.of("NaN", "Infinity", "-Infinity")
            .map(word -> word.getBytes(StandardCharsets.US_ASCII))
            .toArray(byte[][]::new);

    private final NumberParser numbers = new NumberParser('.');
    private final TimeParser times = new TimeParser();

    private static int bit(Type type) {
        return 1 << TYPES.indexOf(type);
    }

    /** Returns the preferred type of a set that is not empty. */
    static Type best(int fitting) {
        return TYPES.get(Integer.numberOfTrailingZeros(fitting));
    }

    int ofInteger(byte[] text, int start, int end) {
        if (end - start <= ALWAYS_EXACT_DIGITS) {
            return INT64 | FLOAT64;
        }
        if (!numbers.parse(text, start, end) || !numbers.fitsLong(false)) {
            return 0;
        }
        return ExactDoubles.isSafe(numbers.toLong()) ? INT64 | FLOAT64 : INT64;
    }

    int ofFraction(byte[] text, int start, int end) {
        boolean mayBeDamaged = end - start > ALWAYS_IN_RANGE_LENGTH || hasManyWholeDigits(text, start, end);
        for (int position = start; position < end; position++) {
            mayBeDamaged |= text[position] > '9';
        }
        if (!mayBeDamaged) {
            return FLOAT64;
        }
        if (!numbers.parse(text, start, end)) {
            return 0;
        }
        double nearest = numbers.toDouble();
        return numbers.isLostIn(nearest) || numbers.isCoarsenedBy(nearest) ? 0 : FLOAT64;
    }

    private static boolean hasManyWholeDigits(byte[] text, int start, int end) {
        return end - start > ALWAYS_EXACT_DIGITS && Words.indexOf(text, start, end, (byte) '.') - start > Long.BYTES;
    }

    int ofString(byte[] text, int start, int end) {
        if (!times.parseIso(text, start, end)) {
            return isFloatWord(text, start, end) ? FLOAT64 : 0;
        }
        int micros = times.hasOffset() ? INSTANT : TIMESTAMP;
        return (times.hasClock() || !Type.DATE.holds(times.epochDay()) ? 0 : DATE)
                | (TickUnit.MICROS.holds(times.epochSecond(), times.nanos()) ? micros : 0)
                | (TickUnit.NANOS.holds(times.epochSecond(), times.nanos()) ? micros << 1 : 0);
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
