package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Column;
import io.dstream.ColumnBuffer;

/** The nulls of one column at a time, as a bit for each row. Loops go from bit to bit, since a test of each row is unpredictable. */
final class NullMask {
    private final LongCodec longs;
    private final ScratchBuffer scratch = new ScratchBuffer();
    private long[] words = {};
    private int rows;

    /** The words in use, which are none if no row is null. */
    private int wordCount;

    NullMask(LongCodec longs) {
        this.longs = longs;
    }

    /** Replaces the nulls by those of a column. */
    void take(Column column) {
        rows = column.size();
        words = scratch.longs(wordsFor(rows));
        long any = 0;
        for (int word = 0; column.mayHaveNulls() && word < wordsFor(rows); word++) {
            words[word] = bitsOf(column, word * Long.SIZE, Math.min(rows - word * Long.SIZE, Long.SIZE));
            any |= words[word];
        }
        wordCount = any == 0 ? 0 : wordsFor(rows);
    }

    private static long bitsOf(Column column, int first, int count) {
        long bits = 0;
        for (int bit = 0; bit < count; bit++) {
            int isNull = column.isNull(first + bit) ? 1 : 0;
            bits |= (long) isNull << bit;
        }
        return bits;
    }

    /** Gives each null its neighbour's value, so that it widens no range, and nothing left in a buffer is stored. */
    void level(long[] values) {
        if (wordCount == 0) {
            return;
        }
        int first = 0;
        while (first < rows && (words[first / Long.SIZE] & (1L << first)) != 0) {
            first++;
        }
        values[0] = first < rows ? values[first] : 0;
        for (int word = 0; word < wordCount; word++) {
            for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                values[row] = values[Math.max(row - 1, 0)];
            }
        }
    }

    /** Writes the nulls, after which others must be taken. */
    void write(Output out) {
        out.writeBoolean(wordCount > 0);
        if (wordCount > 0) {
            longs.write(words, wordCount, out);
        }
    }

    /** Sets the nulls that were written for so many rows. */
    void read(Input in, ColumnBuffer column, int size) {
        if (!in.readBoolean()) {
            return;
        }
        long[] mask = scratch.longs(wordsFor(size));
        longs.read(in, mask, wordsFor(size));
        for (int word = 0; word < wordsFor(size); word++) {
            for (long bits = mask[word]; bits != 0; bits &= bits - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                CorruptDataException.unless(row < size, "a row is out of range");
                column.setNull(row);
            }
        }
    }

    private static int wordsFor(int rows) {
        return (rows + Long.SIZE - 1) / Long.SIZE;
    }
}
