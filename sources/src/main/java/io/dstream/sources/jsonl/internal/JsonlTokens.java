package io.dstream.sources.jsonl.internal;

import io.dstream.Type;
import io.dstream.internal.convert.JsonTokens;
import java.util.Locale;

/** The tokens of the rows in one block after another. It has Jackson say what is wrong with a row that it refuses. */
final class JsonlTokens extends JsonTokens {
    private JsonlBlock block = new JsonlBlock();
    private int rowStart;

    /**
     * Calls a reader after the opening brace of each row, which must go on to the closing one. Returns the number of sound rows,
     * having left the count of lines and any fault in the block.
     */
    int readRows(JsonlBlock block, int mostRows, Runnable reader) {
        this.block = block;
        bytes = block.bytes;
        spansLines = block.layout != JsonLayout.LINES;
        position = 0;
        return spansLines ? readMultilineRows(mostRows, reader) : readLines(mostRows, reader);
    }

    private int readMultilineRows(int mostRows, Runnable reader) {
        RowPunctuation punctuation = new RowPunctuation(block);
        int rows = 0;
        try {
            for (position = punctuation.skip(0); position < block.length; position = punctuation.skip(position)) {
                if (rows == mostRows) {
                    return rows;
                }
                punctuation.startRow();
                readRow(reader);
                rows++;
            }
            punctuation.end();
        } catch (JsonlLineException fault) {
            block.fault = fault.problem;
        }
        block.lineCount = block.linesBefore(position);
        return rows;
    }

    private int readLines(int mostRows, Runnable reader) {
        int length = block.length;
        int rows = 0;
        int lines = 0;
        try {
            while (position < length) {
                byte next = bytes[position];
                if (next == '\n' || next == '\r' || next == ' ' || next == '\t') {
                    boolean isLoneReturn = next == '\r' && (position + 1 == length || bytes[position + 1] != '\n');
                    lines += next == '\n' || isLoneReturn ? 1 : 0;
                    position++;
                } else if (rows == mostRows) {
                    return rows;
                } else {
                    readRow(reader);
                    rows++;
                }
            }
        } catch (JsonlLineException fault) {
            block.fault = fault.problem;
        }
        block.lineCount = lines;
        return rows;
    }

    private void readRow(Runnable reader) {
        rowStart = position;
        if (bytes[position] != '{') {
            throw malformed();
        }
        depth = 0;
        open(position);
        reader.run();
    }

    /** Returns the bytes of the current row so far. */
    int rowLength() {
        return position - rowStart;
    }

    /** Moves to the next key if it is as expected, and tells whether it was. */
    boolean takes(ExpectedKey key) {
        if (!key.isAt(bytes, position)) {
            return false;
        }
        position += key.length;
        isFirst = false;
        return true;
    }

    int position() {
        return position;
    }

    /** Has a key stand for all that was taken since a position, and for the spaces after that. */
    void teach(ExpectedKey key, int field, int from) {
        position = afterSpaces(position);
        key.learn(field, bytes, from, position);
    }

    @Override
    protected JsonlLineException malformed() {
        position = afterSpaces(position);
        return JsonlDiagnosis.of(block, rowStart);
    }

    @Override
    protected JsonlLineException tooDeep() {
        return new JsonlLineException(
                ": objects and arrays are nested more than " + Type.MAX_DEPTH + " deep, the limit.");
    }

    @Override
    protected JsonlLineException loneSurrogate(int surrogate) {
        return new JsonlLineException(String.format(
                Locale.ROOT,
                ": a string holds \\u%04x, half of a character that was cut in two. Remove it.",
                surrogate));
    }
}
