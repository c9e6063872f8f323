package io.dstream.sources.csv.internal.split;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.layout.LayoutSample;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The characters that give one file its structure. */
public final class CsvDialect {
    public final String separatorText;
    final byte separator;
    public final int separatorLength;
    public final int quote;
    public final int escape;
    final int comment;

    private final byte[] separatorBytes;

    /** The first character of the separator. */
    private final byte[] separatorStart;

    private final boolean keepSpaces;
    private final boolean[] endsField = new boolean[1 << Byte.SIZE];

    /** The fewest spaces that separate fields, where runs of spaces and tabs do, and otherwise zero. */
    private final int gap;

    public CsvDialect(String separatorText, CsvOptions options) {
        this(separatorText, 0, options);
    }

    private CsvDialect(String separatorText, int gap, CsvOptions options) {
        this(separatorText, gap, options.quote, options.escape, options.comment, options.keepSpaces);
    }

    private CsvDialect(String separatorText, int gap, int quote, int escape, int comment, boolean keepSpaces) {
        this.gap = gap;
        this.separatorText = separatorText;
        this.separatorBytes = separatorText.getBytes(StandardCharsets.UTF_8);
        this.separatorStart = Character.toString(separatorText.codePointAt(0)).getBytes(StandardCharsets.UTF_8);
        this.separator = separatorBytes[0];
        this.separatorLength = separatorBytes.length;
        this.quote = quote;
        this.escape = escape == quote ? CsvOptions.NONE : escape;
        this.comment = comment;
        this.keepSpaces = keepSpaces && gap == 0;
        for (int value = 0; value < endsField.length; value++) {
            byte next = (byte) value;
            endsField[value] = next == separator
                    || value == this.escape
                    || LineBreaks.isLineEnd(next)
                    || (gap > 0 && isSpace(next));
        }
        for (byte part : separatorBytes) {
            if (part == quote || part == escape || LineBreaks.isLineEnd(part)) {
                throw new PlanException("The delimiter " + Messages.quote(separatorText)
                        + " cannot hold a line break, the quote or the escape character.");
            }
        }
    }

    /** Returns the dialect in which a tab, or a run of one space or of two, separates fields. The rest of a run is padding. */
    public static CsvDialect ofWhitespace(int gap, CsvOptions options) {
        return new CsvDialect(" ", gap, options);
    }

    /** Returns this dialect with another quote and escape, neither of which may be in the separator. */
    public CsvDialect withQuoting(int otherQuote, int otherEscape) {
        return new CsvDialect(separatorText, gap, otherQuote, otherEscape, comment, keepSpaces);
    }

    public boolean isWhitespace() {
        return gap > 0;
    }

    /** Returns the separator as the user would name it. */
    public String name() {
        return isWhitespace() ? LayoutSample.WHITESPACE : separatorText;
    }

    /** Tells whether {@link RegularRecords} can split it. */
    public boolean isTuned() {
        return separatorLength == 1 && !isWhitespace();
    }

    public boolean hasEscape() {
        return escape != CsvOptions.NONE;
    }

    /** Returns the first escape in a range that protects something, or the end. Any other, as in {@code \N}, is ordinary text. */
    int nextEscape(byte[] bytes, int start, int end) {
        int position = hasEscape() ? Words.indexOf(bytes, start, end, (byte) escape) : end;
        while (position + 1 < end && !isProtectable(bytes, position + 1, end)) {
            position = Words.indexOf(bytes, position + 1, end, (byte) escape);
        }
        return position;
    }

    /** Tells whether the character at a position, if there is one before an end, is one that an escape protects. */
    boolean isProtectable(byte[] bytes, int position, int end) {
        if (position == end) {
            return false;
        }
        byte value = bytes[position];
        if (value == separator) {
            return Arrays.equals(
                    bytes,
                    position,
                    Math.min(position + separatorStart.length, end),
                    separatorStart,
                    0,
                    separatorStart.length);
        }
        return value == escape || value == quote || value == comment || LineBreaks.isLineEnd(value);
    }

    /** Tells whether a byte may end an unquoted field, or keep the next one from that. */
    boolean mayEndField(byte value) {
        return endsField[value & 0xFF];
    }

    /** Returns an ASCII byte that is no separator, quote or line end. */
    int unmarked() {
        return separator == 0 ? 1 : 0;
    }

    public boolean isSeparatedBy(char character) {
        return separatorLength == 1 && separator == character;
    }

    public boolean isSeparatorAt(byte[] bytes, int position, int end) {
        if (gap > 0) {
            return isGapAt(bytes, position, end);
        }
        return bytes[position] == separator
                && (separatorLength == 1
                        || (position + separatorLength <= end
                                && Arrays.equals(
                                        bytes,
                                        position,
                                        position + separatorLength,
                                        separatorBytes,
                                        0,
                                        separatorLength)));
    }

    /** Tells whether a run of spaces starts at a position, between two values. */
    private boolean isGapAt(byte[] bytes, int position, int end) {
        if (!isSpace(bytes[position])
                || position == 0
                || isSpace(bytes[position - 1])
                || LineBreaks.isLineEnd(bytes[position - 1])) {
            return false;
        }
        int after = position + 1;
        while (after < end && isSpace(bytes[after])) {
            after++;
        }
        return after < end
                && !LineBreaks.isLineEnd(bytes[after])
                && (after - position >= gap || bytes[position] == '\t');
    }

    /** Tells whether the separator at a position is a tab among spaces, which aligns as several spaces do. */
    public boolean isWideGapAt(byte[] bytes, int position) {
        return gap > 0 && (bytes[position] == '\t' || bytes[position + 1] == '\t');
    }

    private static boolean isSpace(byte value) {
        return value == ' ' || value == '\t';
    }

    public boolean isPadding(byte value) {
        return isSpace(value) && !keepSpaces && (value != separator || separatorLength > 1 || gap > 0);
    }

    /** Returns the first position from a start that is neither a space nor part of a separator. */
    public int skipEmptyFields(byte[] bytes, int start, int end) {
        int position = start;
        while (position < end) {
            if (isSeparatorAt(bytes, position, end)) {
                position += separatorLength;
            } else if (isSpace(bytes[position])) {
                position++;
            } else {
                break;
            }
        }
        return position;
    }

    /** Tells whether the rest of a line, from a position outside quotes, is only spaces and separators. */
    public boolean isEmptyFrom(byte[] bytes, int start, int end) {
        int position = skipEmptyFields(bytes, start, end);
        return position == end || LineBreaks.isLineEnd(bytes[position]);
    }
}
