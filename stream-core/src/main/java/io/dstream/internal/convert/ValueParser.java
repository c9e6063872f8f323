package io.dstream.internal.convert;

import static io.dstream.internal.text.CalendarDay.SECONDS_PER_DAY;

import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Hex;
import io.dstream.internal.text.Int128;
import io.dstream.internal.text.NumberParser;
import io.dstream.internal.text.TimeParser;
import io.dstream.internal.text.Words;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Reads text as a value of a type that the user has named, in a cast or a declaration. It takes any spelling that is
 * exactly such a value ({@code 007} and {@code 7.0} as integers), and rounds only to floats. Lists and records are
 * JSON. Not for use by two threads.
 */
public final class ValueParser {
    private final Type type;
    private final NumberParser numbers;
    private final TimeParser times = new TimeParser();
    private @Nullable Int128 unscaled;
    private @Nullable JsonValueParser json;
    private long highValue;
    private long longValue;
    private double doubleValue;

    /** Creates a parser for a type other than string, with a decimal point and no groups of digits. */
    public ValueParser(Type type) {
        this(type, new NumberParser('.'));
    }

    /** Creates a parser for a type other than string, with a convention for numbers. */
    public ValueParser(Type type, NumberParser numbers) {
        this.type = type;
        this.numbers = numbers;
    }

    /** Tells whether a range, without padding, is a value of the type. */
    public boolean parse(byte[] bytes, int start, int end) {
        return switch (type.kind()) {
            case STRING -> throw new IllegalStateException("Text needs no parsing.");
            case BINARY -> Hex.hasPrefix(bytes, start, end) && Hex.isDigitPairs(bytes, start + Hex.PREFIX_LENGTH, end);
            case BOOL -> parseBool(bytes, start, end);
            case FLOAT32, FLOAT64 -> parseFloat(bytes, start, end);
            case DATE, TIMESTAMP, INSTANT -> times.parseIso(bytes, start, end) && take(times);
            case TIME -> times.parseTimeOfDay(bytes, start, end) && take(times) && type.holds(longValue);
            case DURATION -> parseDuration(bytes, start, end);
            case LIST, RECORD -> json().parse(bytes, start, end, null);
            case DECIMAL -> parseDecimal(bytes, start, end);
            default -> parseInteger(bytes, start, end);
        };
    }

    /** Returns the stored form of the latest value, for a type that is held as longs. */
    public long longValue() {
        return longValue;
    }

    /** Returns the latest value, for a float type. */
    public double doubleValue() {
        return doubleValue;
    }

    /** Appends the value in a range to a buffer of the type, and tells whether there was one. */
    public boolean append(byte[] bytes, int start, int end, ColumnBuffer buffer) {
        if (!parse(bytes, start, end)) {
            return false;
        }
        if (type.isNested()) {
            return json().parse(bytes, start, end, buffer);
        }
        if (buffer instanceof DoubleColumnBuffer doubles) {
            doubles.append(doubleValue);
        } else if (type.isDecimal()) {
            Decimals.append(highValue, longValue, buffer);
        } else if (buffer instanceof StringColumnBuffer binary) {
            byte[] out = binary.reserve((end - start) / 2);
            binary.finishRow(Hex.decode(bytes, start + Hex.PREFIX_LENGTH, end, out, binary.position()));
        } else {
            ((LongColumnBuffer) buffer).append(longValue);
        }
        return true;
    }

    /** Takes the time that another parser has just read, and tells whether it is a value of the type. */
    public boolean take(TimeParser time) {
        if (time.hasOffset() != (type.kind() == Type.Kind.INSTANT)) {
            return false;
        }
        if (type.kind() == Type.Kind.DATE) {
            longValue = time.epochDay();
            return time.epochSecond() == longValue * SECONDS_PER_DAY && time.nanos() == 0 && type.holds(longValue);
        }
        return take(time.epochSecond(), time.nanos());
    }

    private boolean take(long seconds, int nanos) {
        longValue = type.unit().ticks(seconds, nanos);
        return type.unit().holds(seconds, nanos);
    }

    private JsonValueParser json() {
        json = json == null ? new JsonValueParser(type) : json;
        return json;
    }

    private boolean parseBool(byte[] bytes, int start, int end) {
        boolean isTrue = spellsAny(bytes, start, end, "true", "t", "1");
        longValue = isTrue ? 1 : 0;
        return isTrue || spellsAny(bytes, start, end, "false", "f", "0");
    }

    private static boolean spellsAny(byte[] bytes, int start, int end, String word, String letter, String digit) {
        return Words.spells(bytes, start, end, word)
                || Words.spells(bytes, start, end, letter)
                || Words.spells(bytes, start, end, digit);
    }

    private boolean parseFloat(byte[] bytes, int start, int end) {
        if (!numbers.parse(bytes, start, end)) {
            return false;
        }
        doubleValue = type.kind() == Type.Kind.FLOAT32 ? numbers.toFloat() : numbers.toDouble();
        return doubleValue == 0 || !numbers.isLostIn(doubleValue);
    }

    private boolean parseInteger(byte[] bytes, int start, int end) {
        if (!numbers.parse(bytes, start, end) || !numbers.fitsLong(type.kind() == Type.Kind.UINT64)) {
            return false;
        }
        longValue = numbers.toLong();
        return type.holds(longValue);
    }

    private boolean parseDecimal(byte[] bytes, int start, int end) {
        unscaled = unscaled == null ? new Int128() : unscaled;
        boolean fits =
                numbers.parse(bytes, start, end) && numbers.fitsDecimal(type.precision(), type.scale(), unscaled);
        highValue = unscaled.high();
        longValue = unscaled.low();
        return fits;
    }

    private boolean parseDuration(byte[] bytes, int start, int end) {
        Duration duration = DurationParser.parse(bytes, start, end);
        return duration != null && take(duration.toSeconds(), duration.toNanosPart());
    }
}
