package io.dstream.internal.hash;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Words;

/**
 * Spells values as longs whose signed order is that of the values. Most take one, so that keys are short.
 *
 * <p>A descending column has all bits flipped, except in a null, which stays above every value.
 */
final class KeyWords {
    static final long NULL = Long.MAX_VALUE;

    /** An integer of this size or more takes a second word, which leaves room for null and for both signs of uint64. */
    static final long HUGE = 1L << 62;

    /** A word holds as many bytes of text, and then their count plus one, or this if more words follow. */
    static final int TEXT_BYTES = 7;

    static final int TEXT_GOES_ON = TEXT_BYTES + 2;

    /** No value starts with a word that has these bits: it lies above all numbers, and its last byte is no mark of a text. */
    static final long UNUSED = 0x7FFF_0000_0000_007FL;

    /** The bits that may be anything in such a word. */
    static final long FREE_IN_UNUSED = 0x0000_FFFF_FFFF_FF00L;

    private KeyWords() {}

    /** Adds to the count of each row the words that its value takes beyond the first. */
    static void countExtra(Column column, int[] counts) {
        if (column instanceof LongColumn longs) {
            countHuge(longs, counts);
        } else if (column instanceof StringColumn text) {
            countText(text, counts);
        } else if (column.type().isNested()) {
            for (int row = 0; row < column.size(); row++) {
                counts[row] += NestedKeyEncoder.count(column, row) - 1;
            }
        }
    }

    /** Writes each row's value at its cursor, and moves that on. */
    static void write(Column column, long flip, long[] words, int[] cursors) {
        if (column instanceof LongColumn longs) {
            writeLongs(longs, flip, words, cursors);
        } else if (column instanceof DoubleColumn doubles) {
            writeDoubles(doubles, flip, words, cursors);
        } else if (column instanceof StringColumn text) {
            writeTexts(text, flip, words, cursors);
        } else {
            for (int row = 0; row < column.size(); row++) {
                cursors[row] = NestedKeyEncoder.write(column, row, flip, words, cursors[row]);
            }
        }
    }

    static long lowestPlain(LongColumn column) {
        return column.type().kind() == Type.Kind.UINT64 ? 0 : -HUGE;
    }

    static boolean isHuge(long value, long lowestPlain) {
        return value < lowestPlain || value >= HUGE;
    }

    private static void countHuge(LongColumn column, int[] counts) {
        long lowest = lowestPlain(column);
        for (int row = 0; row < column.size(); row++) {
            if (isHuge(column.raw(row), lowest) && !column.isNull(row)) {
                counts[row]++;
            }
        }
    }

    private static void writeLongs(LongColumn column, long flip, long[] words, int[] cursors) {
        long lowest = lowestPlain(column);
        for (int row = 0; row < column.size(); row++) {
            cursors[row] = column.isNull(row)
                    ? writeNull(words, cursors[row])
                    : writeLong(column.raw(row), lowest, flip, words, cursors[row]);
        }
    }

    static int writeNull(long[] words, int at) {
        words[at] = NULL;
        return at + 1;
    }

    static int writeLong(long value, long lowest, long flip, long[] words, int at) {
        if (!isHuge(value, lowest)) {
            words[at] = value ^ flip;
            return at + 1;
        }
        words[at] = (value < 0 && lowest < 0 ? ~HUGE : HUGE) ^ flip;
        words[at + 1] = value ^ Long.MIN_VALUE ^ flip;
        return at + 2;
    }

    private static void writeDoubles(DoubleColumn column, long flip, long[] words, int[] cursors) {
        for (int row = 0; row < column.size(); row++) {
            words[cursors[row]++] = column.isNull(row) ? NULL : Doubles.orderKey(column.raw(row)) ^ flip;
        }
    }

    private static void countText(StringColumn column, int[] counts) {
        for (int row = 0; row < column.size(); row++) {
            counts[row] += column.isNull(row) ? 0 : extraWords(column.end(row) - column.start(row));
        }
    }

    static int extraWords(int length) {
        return (length - 1) / TEXT_BYTES;
    }

    private static void writeTexts(StringColumn column, long flip, long[] words, int[] cursors) {
        byte[] bytes = column.bytes();
        for (int row = 0; row < column.size(); row++) {
            if (column.end(row) - column.start(row) <= 2 * TEXT_BYTES || column.isNull(row)) {
                row = writeShortTexts(column, row, flip, words, cursors);
            }
            if (row < column.size()) {
                cursors[row] = writeText(bytes, column.start(row), column.end(row), flip, words, cursors[row]);
            }
        }
    }

    /** Writes texts of one or two words without a branch on which, and returns the first row that is not such. */
    private static int writeShortTexts(StringColumn column, int first, long flip, long[] words, int[] cursors) {
        byte[] bytes = column.bytes();
        int lastStart = bytes.length - 2 * Long.BYTES;
        for (int row = first; row < column.size(); row++) {
            int start = column.start(row);
            int length = column.end(row) - start;
            int at = cursors[row];
            if (column.isNull(row)) {
                cursors[row] = writeNull(words, at);
            } else if (length > 2 * TEXT_BYTES || start > lastStart) {
                return row;
            } else {
                int extra = (TEXT_BYTES - length) >>> 31;
                int rest = length - extra * TEXT_BYTES;
                words[at] = ofText(Words.read(bytes, start), TEXT_BYTES, TEXT_GOES_ON) ^ flip;
                words[at + extra] = ofText(Words.read(bytes, start + extra * TEXT_BYTES), rest, rest + 1) ^ flip;
                cursors[row] = at + extra + 1;
            }
        }
        return column.size();
    }

    static int writeText(byte[] bytes, int start, int end, long flip, long[] words, int first) {
        int at = first;
        int from = start;
        for (int last = first + extraWords(end - start); at != last; from += TEXT_BYTES) {
            words[at++] = ofText(Words.read(bytes, from), TEXT_BYTES, TEXT_GOES_ON) ^ flip;
        }
        words[at] = ofText(Words.readPadded(bytes, from), end - from, end - from + 1) ^ flip;
        return at + 1;
    }

    static long ofText(long word, int length, int mark) {
        return (Long.reverseBytes(word & ((1L << (Byte.SIZE * length)) - 1)) | mark) ^ Long.MIN_VALUE;
    }
}
