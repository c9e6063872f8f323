package io.dstream.sources.internal.io;

import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Utf8Syntax;

/** Finds bytes that are not UTF-8, many strings at a time. */
public final class Utf8Validator {
    /** Rows that lie so close are checked faster together with what is between them, if that is UTF-8 too. */
    private static final int SHORT_ROW = 64;

    private Utf8Validator() {}

    /** Tells whether all the appended strings of a buffer are UTF-8, those in null rows included. */
    public static boolean passes(StringColumnBuffer buffer) {
        StringColumn text = buffer.column();
        int length = buffer.position();
        return Utf8Syntax.isAscii(text.bytes(), 0, length)
                || (Utf8Syntax.firstInvalid(text.bytes(), 0, length) == length && rowsStartBetweenCharacters(text));
    }

    /** Tells whether some strings are UTF-8, at least one, which lie in their order with anything between them, and may repeat. */
    public static boolean passesInPlace(StringColumn text) {
        int start = text.start(0);
        int end = text.end(text.size() - 1);
        if (Utf8Syntax.isAscii(text.bytes(), start, end)) {
            return true;
        }
        if ((end - start) / text.size() <= SHORT_ROW
                && Utf8Syntax.firstInvalid(text.bytes(), start, end) == end
                && rowsStartBetweenCharacters(text)
                && rowsEndBetweenCharacters(text, end)) {
            return true;
        }
        for (int row = 0; row < text.size(); row++) {
            boolean isRepeat = row > 0 && text.start(row) == text.start(row - 1) && text.end(row) == text.end(row - 1);
            if (!isRepeat && Utf8Syntax.firstInvalid(text.bytes(), text.start(row), text.end(row)) < text.end(row)) {
                return false;
            }
        }
        return true;
    }

    private static boolean rowsEndBetweenCharacters(StringColumn text, int end) {
        for (int row = 0; row < text.size(); row++) {
            if (text.end(row) < end && (text.bytes()[text.end(row)] & 0xC0) == 0x80) {
                return false;
            }
        }
        return true;
    }

    private static boolean rowsStartBetweenCharacters(StringColumn text) {
        for (int row = 0; row < text.size(); row++) {
            if (text.start(row) < text.end(row) && (text.bytes()[text.start(row)] & 0xC0) == 0x80) {
                return false;
            }
        }
        return true;
    }
}
