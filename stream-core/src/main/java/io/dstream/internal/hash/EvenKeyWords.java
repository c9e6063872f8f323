package io.dstream.internal.hash;

import static io.dstream.internal.hash.KeyWords.TEXT_BYTES;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Words;

/** Writes what {@link KeyWords} does, for columns whose rows all take as many words, and so need no cursors. */
final class EvenKeyWords {
    private EvenKeyWords() {}

    /** Returns the words that every row takes, or 0 if they may differ. */
    static int width(Column column) {
        if (column instanceof LongColumn longs) {
            return hasHuge(longs) ? 0 : 1;
        }
        if (column instanceof StringColumn text) {
            int width = widthOfTexts(text);
            return width > 1 && text.mayHaveNulls() ? 0 : width;
        }
        return column instanceof DoubleColumn ? 1 : 0;
    }

    private static boolean hasHuge(LongColumn column) {
        long lowest = KeyWords.lowestPlain(column);
        long bits = 0;
        for (int row = 0; row < column.size(); row++) {
            bits |= column.raw(row) - lowest;
        }
        return Long.compareUnsigned(bits, KeyWords.HUGE - lowest) >= 0;
    }

    private static int widthOfTexts(StringColumn column) {
        int shortest = Integer.MAX_VALUE;
        int longest = 0;
        for (int row = 0; row < column.size(); row++) {
            int length = column.end(row) - column.start(row);
            shortest = Math.min(shortest, length);
            longest = Math.max(longest, length);
        }
        return KeyWords.extraWords(shortest) == KeyWords.extraWords(longest) ? 1 + KeyWords.extraWords(longest) : 0;
    }

    /** Writes the first row's words at a position, and each later row's so many further on. */
    static void write(Column column, int width, long flip, long[] words, int first, int stride) {
        if (column instanceof LongColumn longs) {
            writeLongs(longs, flip, words, first, stride);
        } else if (column instanceof DoubleColumn doubles) {
            writeDoubles(doubles, flip, words, first, stride);
        } else {
            for (int word = 0; word < width; word++) {
                writeTextWords((StringColumn) column, word * TEXT_BYTES, flip, words, first + word, stride);
            }
        }
        if (column.mayHaveNulls()) {
            writeNulls(column, words, first, stride);
        }
    }

    private static void writeLongs(LongColumn column, long flip, long[] words, int first, int stride) {
        for (int row = 0; row < column.size(); row++) {
            words[first + row * stride] = column.raw(row) ^ flip;
        }
    }

    private static void writeDoubles(DoubleColumn column, long flip, long[] words, int first, int stride) {
        for (int row = 0; row < column.size(); row++) {
            words[first + row * stride] = Doubles.orderKey(column.raw(row)) ^ flip;
        }
    }

    /** Writes the word that starts so many bytes into each text. */
    private static void writeTextWords(
            StringColumn column, int skipped, long flip, long[] words, int first, int stride) {
        byte[] bytes = column.bytes();
        for (int row = 0; row < column.size(); row++) {
            int start = column.start(row) + skipped;
            int rest = column.end(row) - start;
            int mark = Math.min(rest + 1, KeyWords.TEXT_GOES_ON);
            words[first + row * stride] =
                    KeyWords.ofText(Words.readPadded(bytes, start), Math.min(rest, TEXT_BYTES), mark) ^ flip;
        }
    }

    private static void writeNulls(Column column, long[] words, int first, int stride) {
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                words[first + row * stride] = KeyWords.NULL;
            }
        }
    }
}
