package io.dstream.internal.hash;

import io.dstream.ColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Words;

/** Turns the keys of a table back into columns, one after another, so that they need not be kept twice. For one thread. */
public final class KeyDecoder {
    private long[] words = {};
    private int[] cursors = {};
    private int size;

    /** Tells whether the words of a type give its values back. Those of a float have lost the sign of zero. */
    public static boolean decodes(Type type) {
        return !type.isFloat() && !type.isNested();
    }

    /** Moves to the first column of the keys from one number up to another. */
    public void load(KeyHashTable table, int from, int to) {
        size = to - from;
        int total = Math.toIntExact(table.stored.words(from, to));
        if (words.length < total) {
            words = new long[total + total / 4];
        }
        if (cursors.length < size) {
            cursors = new int[size + size / 4];
        }
        table.stored.copy(from, to, words, cursors);
    }

    /** Appends the next column, which is of a type that it {@link #decodes}, to a buffer. */
    public void appendColumn(ColumnBuffer out) {
        if (out instanceof LongColumnBuffer longs) {
            appendLongs(longs);
        } else {
            appendTexts((StringColumnBuffer) out);
        }
    }

    /** Passes over the next column, which is of floats. */
    public void skipFloats() {
        for (int row = 0; row < size; row++) {
            cursors[row]++;
        }
    }

    private void appendLongs(LongColumnBuffer out) {
        for (int row = 0; row < size; row++) {
            long word = words[cursors[row]++];
            if (word == KeyWords.NULL) {
                out.appendNull();
            } else {
                out.append(KeyWords.isHuge(word, -KeyWords.HUGE) ? words[cursors[row]++] ^ Long.MIN_VALUE : word);
            }
        }
    }

    private void appendTexts(StringColumnBuffer out) {
        for (int row = 0; row < size; row++) {
            int first = cursors[row];
            int last = first;
            while (mark(words[last]) == KeyWords.TEXT_GOES_ON) {
                last++;
            }
            cursors[row] = last + 1;
            if (words[first] == KeyWords.NULL) {
                out.appendNull();
                continue;
            }
            int length = (last - first) * KeyWords.TEXT_BYTES + mark(words[last]) - 1;
            byte[] bytes = out.reserve((long) length + Long.BYTES);
            for (int word = first, at = out.position(); word <= last; word++, at += KeyWords.TEXT_BYTES) {
                Words.write(bytes, at, Long.reverseBytes(words[word] ^ Long.MIN_VALUE));
            }
            out.finishRow(out.position() + length);
        }
    }

    private static int mark(long word) {
        return (int) word & 0xFF;
    }
}
