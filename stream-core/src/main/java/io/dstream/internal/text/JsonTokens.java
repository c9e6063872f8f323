package io.dstream.internal.text;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** Walks the JSON in one cell of valid UTF-8, for a reader that knows what should come. Not for use by two threads. */
public final class JsonTokens {
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final int UNIT_DIGITS = 4;

    private byte[] text = {};
    private int position;
    private int limit;
    private byte[] unescaped = {};
    private boolean isString;
    private int start;
    private int end;

    /** Creates a walker of no text. */
    public JsonTokens() {}

    /** Moves to the start of a range. */
    public void begin(byte[] bytes, int from, int to) {
        text = bytes;
        position = from;
        limit = to;
    }

    /** Tells whether only spaces are left. */
    public boolean isAtEnd() {
        while (position < limit && isSpace(text[position])) {
            position++;
        }
        return position == limit;
    }

    /** Takes a bracket, a comma or the like if it is next. */
    public boolean skip(char symbol) {
        boolean found = !isAtEnd() && text[position] == symbol;
        position += found ? 1 : 0;
        return found;
    }

    /** Takes a string or a bare word such as a number, and tells whether one was next. */
    public boolean readScalar() {
        isString = skip('"');
        if (isString) {
            return readString();
        }
        start = position;
        while (position < limit && !isSpace(text[position]) && ",]}".indexOf(text[position]) < 0) {
            position++;
        }
        end = position;
        return end > start;
    }

    /** Tells whether the latest scalar was in quotes. */
    public boolean isString() {
        return isString;
    }

    /** Returns the array that holds the latest scalar, without quotes or escapes. */
    public byte[] bytes() {
        return isString ? unescaped : text;
    }

    /** Returns where the latest scalar starts. */
    public int start() {
        return start;
    }

    /** Returns where the latest scalar ends. */
    public int end() {
        return end;
    }

    private boolean readString() {
        if (unescaped.length < limit - position) {
            unescaped = Arrays.copyOf(unescaped, Math.max(limit - position, 2 * unescaped.length));
        }
        start = 0;
        end = 0;
        while (position < limit) {
            byte next = text[position++];
            if (next == '"') {
                return true;
            }
            if (next != '\\') {
                unescaped[end++] = next;
            } else if (position < limit && ESCAPES.indexOf(text[position]) >= 0) {
                unescaped[end++] = (byte) ESCAPED.charAt(ESCAPES.indexOf(text[position++]));
            } else if (!readCodePoint()) {
                return false;
            }
        }
        return false;
    }

    /** Half a surrogate pair is refused, since it has no UTF-8. */
    private boolean readCodePoint() {
        int point = readUnit();
        if (Character.isHighSurrogate((char) point) && position < limit && text[position++] == '\\') {
            char low = (char) readUnit();
            point = Character.isLowSurrogate(low) ? Character.toCodePoint((char) point, low) : -1;
        }
        if (point < 0 || Character.getType(point) == Character.SURROGATE) {
            return false;
        }
        for (byte part : Character.toString(point).getBytes(StandardCharsets.UTF_8)) {
            unescaped[end++] = part;
        }
        return true;
    }

    /** Reads the letter u and four digits, or returns -1. */
    private int readUnit() {
        int last = position + UNIT_DIGITS;
        if (last >= limit || text[position] != 'u' || !Hex.isDigitPairs(text, position + 1, last + 1)) {
            return -1;
        }
        int unit = 0;
        for (position++; position <= last; position++) {
            unit = unit << 4 | HexFormat.fromHexDigit(text[position]);
        }
        return unit;
    }

    private static boolean isSpace(byte value) {
        return value == ' ' || value == '\n' || value == '\r' || value == '\t';
    }
}
