package io.dstream.internal.hash;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.internal.row.RowFormat;
import java.util.Arrays;
import java.util.List;

/**
 * The keys of the rows of one chunk, each as a few longs that compare as the key does. For one thread.
 *
 * <p>Null equals null, NaN equals NaN and 0.0 equals -0.0. Integers of any width compare by value, also with those of
 * another table; other types must be the same. No key is the start of another.
 */
public final class KeyEncoder {
    private final List<SortKey> columns;
    private int size;

    public long[] words = {};

    /** Where each row's words start, and then where the last one's end. */
    public int[] starts = {0};

    private int[] cursors = {};

    /** The words of each column, if all its rows have as many. */
    private final int[] widths;

    /** The first so many starts are those of keys that all have this length. */
    private int evenLength;

    private int evenStarts;

    /** Creates keys of some columns. With none, each row has the same one word. */
    public KeyEncoder(List<SortKey> columns) {
        this.columns = List.copyOf(columns);
        this.widths = new int[columns.size()];
    }

    /** Returns keys of the columns at some positions, as {@link SortKey} counts them, in ascending order. */
    public static KeyEncoder of(int... positions) {
        return new KeyEncoder(SortKey.ascending(positions));
    }

    /** Replaces the keys by those of a chunk, and returns them. They keep nothing of the chunk. */
    public KeyEncoder encode(Chunk chunk) {
        size = chunk.size();
        if (cursors.length < size) {
            cursors = new int[size + size / 4];
            starts = new int[cursors.length + 1];
            evenStarts = 0;
        }
        int length = commonLength(chunk);
        if (length > 0) {
            encodeEvenly(chunk, length);
        } else {
            encodeUnevenly(chunk);
        }
        return this;
    }

    /** Returns the words of each key if, column by column, all have as many, and otherwise 0. */
    private int commonLength(Chunk chunk) {
        int length = 0;
        for (int index = 0; index < widths.length; index++) {
            widths[index] = EvenKeyWords.width(
                    RowFormat.column(chunk, columns.get(index).position()));
            if (widths[index] == 0) {
                return 0;
            }
            length += widths[index];
        }
        return Math.max(length, 1);
    }

    private void encodeEvenly(Chunk chunk, int length) {
        reserve(Math.multiplyExact(size, length));
        evenStarts = length == evenLength ? evenStarts : 0;
        evenLength = length;
        for (; evenStarts <= size; evenStarts++) {
            starts[evenStarts] = evenStarts * length;
        }
        for (int index = 0, first = 0; index < widths.length; first += widths[index++]) {
            SortKey key = columns.get(index);
            Column column = RowFormat.column(chunk, key.position());
            EvenKeyWords.write(column, widths[index], key.descending() ? -1 : 0, words, first, length);
        }
    }

    private void encodeUnevenly(Chunk chunk) {
        evenStarts = 0;
        Arrays.fill(cursors, 0, size, columns.size());
        for (SortKey key : columns) {
            KeyWords.countExtra(RowFormat.column(chunk, key.position()), cursors);
        }
        reserve(turnCountsIntoStarts());
        for (SortKey key : columns) {
            Column column = RowFormat.column(chunk, key.position());
            KeyWords.write(column, key.descending() ? -1 : 0, words, cursors);
        }
    }

    private void reserve(int total) {
        if (words.length < total) {
            words = new long[total + total / 4];
        }
    }

    private int turnCountsIntoStarts() {
        int total = 0;
        for (int row = 0; row < size; row++) {
            int count = cursors[row];
            cursors[row] = total;
            total = Math.addExact(total, count);
            starts[row + 1] = total;
        }
        return total;
    }

    /** Returns the number of rows. */
    public int size() {
        return size;
    }

    /** Tells whether each key is one word, so that a row's is at its own position in {@link #words}. */
    public boolean isOneWordEach() {
        return starts[size] == size;
    }

    /** Compares the key of a row with one of these or other keys. */
    public int compare(int row, KeyEncoder other, int otherRow) {
        return compare(row, other.words, other.starts[otherRow]);
    }

    /** Compares the key of a row with one that was {@linkplain #copy copied}. */
    public int compare(int row, long[] key) {
        return compare(row, key, 0);
    }

    int compare(int row, long[] others, int from) {
        for (int at = starts[row], end = starts[row + 1], other = from; at < end; at++, other++) {
            if (words[at] != others[other]) {
                return words[at] < others[other] ? -1 : 1;
            }
        }
        return 0;
    }

    /** Returns the key of a row, to be kept past the next chunk. */
    public long[] copy(int row) {
        return Arrays.copyOfRange(words, starts[row], starts[row + 1]);
    }

    /** Returns the first row after a given one whose key differs from it, or the number of rows. */
    public int rangeEnd(int row) {
        int length = length(row);
        // As no key starts another, a range of equal keys is a stretch of words that equals itself moved on by one key.
        int same = Arrays.mismatch(words, starts[row], starts[size] - length, words, starts[row + 1], starts[size]);
        return same < 0 ? size : row + 1 + same / length;
    }

    /** Lists the rows whose key differs from that of the row before, and returns how many there are. */
    public int listChanges(int[] rows) {
        int count = 0;
        for (int row = 1; row < size; row++) {
            int length = length(row - 1);
            long difference = (length ^ length(row)) | (words[starts[row - 1]] ^ words[starts[row]]);
            for (int at = starts[row] + 1; length > 1 && difference == 0 && at < starts[row + 1]; at++) {
                difference = words[at] ^ words[at - length];
            }
            rows[count] = row;
            count += (int) ((difference | -difference) >>> 63);
        }
        return count;
    }

    public int length(int row) {
        return starts[row + 1] - starts[row];
    }
}
