package io.dstream.internal.convert;

import com.fasterxml.jackson.core.JsonToken;
import io.dstream.Type;
import io.dstream.internal.text.Utf8Syntax;
import io.dstream.internal.text.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of JSON, with the text of each value as UTF-8 and, where it can, in place.
 *
 * <p>It takes what Jackson takes, several times faster. No loop looks for the end of the input, which must be followed by a byte that
 * stops them all, and by some slack.
 */
public abstract class JsonTokens {
    private static final long NULL = Words.of("null");
    private static final long FOUR_BYTES = 0xFFFF_FFFFL;
    private static final long FIVE_BYTES = 0xFF_FFFF_FFFFL;
    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long SPACES = Words.repeat(' ');
    private static final long ZEROS = Words.repeat('0');
    private static final long UP_FROM_TEN = Words.repeat(0x80 - 10);
    private static final List<String> FLOAT_WORDS =
            List.of("NaN", "Infinity", "+Infinity", "-Infinity", "+INF", "-INF");

    private final JsonKeys keys = new JsonKeys();
    private final JsonUnescaper unescaper = new JsonUnescaper();
    protected byte[] bytes = {};
    protected int position;
    protected int depth;

    /** Whether the end of a line is only a space. */
    protected boolean spansLines;

    /** Whether a bracket has just opened, so that no comma is due. */
    protected boolean isFirst;

    private boolean hasEscapes;

    // The latest string, number or word, or after loadText any value. PlainNumbers.SLACK follows it.
    public byte[] text = bytes;
    public int start;
    public int end;

    protected abstract RuntimeException malformed();

    protected abstract RuntimeException tooDeep();

    protected abstract RuntimeException loneSurrogate(int surrogate);

    public static boolean isSpace(byte value) {
        return value == ' ' || value == '\n' || value == '\t' || value == '\r';
    }

    /** Moves to the next key and returns it, or null at the end of the object. */
    public final @Nullable String nextKey() {
        if (!scanKey()) {
            return null;
        }
        if (hasEscapes) {
            loadText(JsonToken.VALUE_STRING);
            return new String(text, start, end - start, StandardCharsets.UTF_8);
        }
        return keys.of(bytes, start, end);
    }

    private boolean scanKey() {
        if (!goesOnBefore('}')) {
            return false;
        }
        int quote = afterSpaces(position);
        if (bytes[quote] != '"') {
            throw malformed();
        }
        int colon = afterSpaces(scanString(quote + 1));
        if (bytes[colon] != ':') {
            throw malformed();
        }
        position = colon + 1;
        return true;
    }

    /** Moves to the next value of an array, or returns null at its end. */
    public final @Nullable JsonToken nextElement() {
        return goesOnBefore(']') ? nextValue() : null;
    }

    /** Takes the comma that is due, or else a closing bracket. */
    private boolean goesOnBefore(char bracket) {
        int at = afterSpaces(position);
        boolean wasFirst = isFirst;
        isFirst = false;
        if (bytes[at] == bracket) {
            position = at + 1;
            depth--;
            return false;
        }
        if (!wasFirst) {
            if (bytes[at] != ',') {
                throw malformed();
            }
            position = at + 1;
        }
        return true;
    }

    /** Moves to the value of the latest key. */
    public final JsonToken nextValue() {
        int at = afterSpaces(position);
        byte first = bytes[at];
        if (first == '"') {
            position = scanString(at + 1);
            return JsonToken.VALUE_STRING;
        }
        start = at;
        int digits = first == '-' ? at + 1 : at;
        int point = afterDigits(digits);
        return point > digits ? scanNumber(digits, point) : scanOther(at);
    }

    protected final int afterSpaces(int from) {
        int at = from;
        while (bytes[at] <= ' ' && (bytes[at] == ' ' || bytes[at] == '\t' || (spansLines && isSpace(bytes[at])))) {
            at++;
        }
        return at;
    }

    private int afterDigits(int from) {
        for (int at = from; ; at += Long.BYTES) {
            long values = Words.read(bytes, at) ^ ZEROS;
            long others = ((values + UP_FROM_TEN) | values) & Words.HIGH_BITS;
            if (others != 0) {
                return at + (Long.numberOfTrailingZeros(others) >>> 3);
            }
        }
    }

    /** Whatever follows a number or a word without a comma is refused when that is due. */
    private JsonToken scanNumber(int digits, int point) {
        int at = bytes[point] == '.' ? afterSomeDigits(point + 1) : point;
        if ((bytes[at] | ' ') == 'e') {
            at = afterSomeDigits(bytes[at + 1] == '+' || bytes[at + 1] == '-' ? at + 2 : at + 1);
        }
        if (point - digits > 1 && bytes[digits] == '0') {
            throw malformed();
        }
        return endAt(at, at == point ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT);
    }

    private int afterSomeDigits(int from) {
        int at = afterDigits(from);
        if (at == from) {
            throw malformed();
        }
        return at;
    }

    private JsonToken scanOther(int at) {
        long word = Words.read(bytes, at);
        if (bytes[at] == '{' || bytes[at] == '[') {
            open(at);
            return bytes[at] == '{' ? JsonToken.START_OBJECT : JsonToken.START_ARRAY;
        }
        if ((word & FOUR_BYTES) == NULL) {
            return endAt(at + "null".length(), JsonToken.VALUE_NULL);
        }
        if ((word & FOUR_BYTES) == Words.TRUE) {
            return endAt(at + "true".length(), JsonToken.VALUE_TRUE);
        }
        return (word & FIVE_BYTES) == Words.FALSE
                ? endAt(at + "false".length(), JsonToken.VALUE_FALSE)
                : scanFloatWord(at);
    }

    private JsonToken scanFloatWord(int at) {
        for (String word : FLOAT_WORDS) {
            if (Arrays.equals(
                    bytes, at, at + word.length(), word.getBytes(StandardCharsets.US_ASCII), 0, word.length())) {
                return endAt(at + word.length(), JsonToken.VALUE_NUMBER_FLOAT);
            }
        }
        throw malformed();
    }

    private JsonToken endAt(int at, JsonToken token) {
        end = at;
        position = at;
        return token;
    }

    protected final void open(int bracket) {
        if (++depth > Type.MAX_DEPTH) {
            throw tooDeep();
        }
        isFirst = true;
        position = bracket + 1;
    }

    /** Finds the content of a string, and returns the position after its closing quote. */
    private int scanString(int first) {
        int at = nextSpecial(first, Words.HIGH_BITS);
        hasEscapes = false;
        start = first;
        end = bytes[at] == '"' ? at : endOfOddString(at);
        return end + 1;
    }

    /** Finds a quote, a backslash or a control character, or else a byte with one of some bits. */
    private int nextSpecial(int from, long bits) {
        for (int at = from; ; at += Long.BYTES) {
            long word = Words.read(bytes, at);
            long special = Words.firstMatch(word, QUOTES)
                    | Words.firstMatch(word, BACKSLASHES)
                    | ((word - SPACES) & ~word & Words.HIGH_BITS)
                    | (word & bits);
            if (special != 0) {
                return at + (Long.numberOfTrailingZeros(special) >>> 3);
            }
        }
    }

    private int endOfOddString(int from) {
        int at = nextSpecial(from, 0);
        while (bytes[at] == '\\' && JsonUnescaper.lengthOfEscape(bytes, at) > 0) {
            hasEscapes = true;
            at = nextSpecial(at + 2, 0);
        }
        if (bytes[at] != '"' || Utf8Syntax.firstInvalid(bytes, from, at) < at) {
            throw malformed();
        }
        return at;
    }

    /** Moves to the end of the value that starts at the latest token, and checks only its syntax. */
    public final void skip(JsonToken token) {
        if (token == JsonToken.START_OBJECT) {
            while (scanKey()) {
                skip(nextValue());
            }
        } else if (token == JsonToken.START_ARRAY) {
            for (JsonToken element = nextElement(); element != null; element = nextElement()) {
                skip(element);
            }
        }
    }

    /** Finds the content of the latest string, or the JSON of any other value, and moves to its end. Call it once. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs more than comparing it.
    public final void loadText(JsonToken token) {
        if (token == JsonToken.VALUE_STRING && hasEscapes) {
            end = unescaper.unescape(bytes, start, end, this);
            start = 0;
            text = unescaper.text;
            return;
        }
        if (text != bytes) {
            text = bytes;
        }
        if (token == JsonToken.START_OBJECT || token == JsonToken.START_ARRAY) {
            int bracket = start;
            skip(token);
            start = bracket;
            end = position;
        }
    }
}
