package io.dstream.sources.csv;

import io.dstream.Messages;
import io.dstream.PlanException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The characters that give one file its structure. */
final class Dialect {
    final String separatorText;
    final byte separator;
    final int separatorLength;
    final int quote;
    final int escape;
    final int comment;

    private final byte[] separatorBytes;
    private final boolean keepSpaces;

    Dialect(String separatorText, CsvOptions options) {
        this.separatorText = separatorText;
        this.separatorBytes = separatorText.getBytes(StandardCharsets.UTF_8);
        this.separator = separatorBytes[0];
        this.separatorLength = separatorBytes.length;
        this.quote = options.quote;
        this.escape = options.escape == options.quote ? CsvOptions.NONE : options.escape;
        this.comment = options.comment;
        this.keepSpaces = options.keepSpaces;
        for (byte part : separatorBytes) {
            if (part == quote || part == escape || Lines.isLineEnd(part)) {
                throw new PlanException("The delimiter " + Messages.quote(separatorText)
                        + " cannot hold a line break, the quote or the escape character.");
            }
        }
    }

    /** Tells whether {@link RegularRecords} can split it. Other dialects go through {@link UnivocityFields}. */
    boolean isTuned() {
        return separatorLength == 1 && escape == CsvOptions.NONE && comment == CsvOptions.NONE;
    }

    /** Returns an ASCII byte that is no separator, quote or line end. */
    int unmarked() {
        return separator == 0 ? 1 : 0;
    }

    boolean isSeparatedBy(char character) {
        return separatorLength == 1 && separator == character;
    }

    boolean isSeparatorAt(byte[] bytes, int position, int end) {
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

    boolean isPadding(byte value) {
        return (value == ' ' || value == '\t') && !keepSpaces && (value != separator || separatorLength > 1);
    }

    /** Returns the first position from a start that is neither a space nor part of a separator. */
    int skipEmptyFields(byte[] bytes, int start, int end) {
        int position = start;
        while (position < end) {
            if (isSeparatorAt(bytes, position, end)) {
                position += separatorLength;
            } else if (bytes[position] == ' ' || bytes[position] == '\t') {
                position++;
            } else {
                break;
            }
        }
        return position;
    }

    /** Tells whether the rest of a line, from a position outside quotes, is only spaces and separators. */
    boolean isEmptyFrom(byte[] bytes, int start, int end) {
        int position = skipEmptyFields(bytes, start, end);
        return position == end || Lines.isLineEnd(bytes[position]);
    }
}
