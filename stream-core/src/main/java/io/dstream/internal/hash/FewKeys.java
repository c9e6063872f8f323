package io.dstream.internal.hash;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.Scratch;
import io.dstream.internal.row.RowFormat;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the keys of a chunk that has few, without encoding them, so that a table need only see the first row with each. Columns
 * with small codes are numbered together, and each other column of text then divides those numbers further. A value that a
 * dictionary has twice gets two numbers. For one thread.
 */
public final class FewKeys {
    /** What {@link #number} returns if a column is neither text nor integers in a short range. */
    public static final int UNSUITED = -1;

    /** Keys are counted so many rows at a time. */
    public static final int STRIP = 256;

    private static final int MOST_IN_FIRST_STRIP = STRIP * 15 / 16;

    /** The slots of all combinations, and the number of each row. */
    private static final int BUFFERS_OF_CODES = 6;

    /** A key takes 80 bytes in the table of each column of text. */
    private static final int BUFFERS_OF_TEXT = 2;

    private final int[] positions;
    private final CodedKeys coded;
    private final @Nullable TextKeys[] texts;

    /** The numberings of the present chunk, each of which divides the one before. */
    private final KeyNumbering[] numberings;

    private int numberingCount;
    private int[] numbers = {};

    /** Creates keys of the columns at some positions, at least one, as {@link SortKey} counts them. */
    public FewKeys(int... positions) {
        this.positions = positions;
        this.coded = new CodedKeys(positions.length);
        this.texts = new TextKeys[positions.length];
        this.numberings = new KeyNumbering[positions.length];
    }

    /**
     * Returns what its tables may take for keys of so many columns, in buffers of a long for each row of a chunk. That holds if the
     * most keys are an eighth of the rows or fewer.
     */
    public static int buffersFor(int columns) {
        return columns == 0 ? 0 : BUFFERS_OF_CODES + BUFFERS_OF_TEXT * columns;
    }

    /** Returns how many keys are allowed up to the end of a strip. If nearly all of the first differ, the rest are not counted. */
    public static int mostAfterStrip(int from, int most) {
        return from == 0 ? Math.min(most, MOST_IN_FIRST_STRIP) : most;
    }

    /** Numbers the keys in order of first appearance, and returns how many there are, or more than the most if it gave up. */
    public int number(Chunk chunk, int most) {
        if (!chooseNumberings(chunk, most)) {
            return UNSUITED;
        }
        int size = chunk.size();
        numbers = Scratch.atLeast(numbers, size);
        Arrays.fill(numbers, 0, size, 0);
        for (int from = 0; from < size; from += STRIP) {
            for (int index = 0; index < numberingCount; index++) {
                numberings[index].divide(numbers, from, Math.min(from + STRIP, size));
                if (numberings[index].size > mostAfterStrip(from, most)) {
                    return most + 1;
                }
            }
        }
        return numberings[numberingCount - 1].size;
    }

    private boolean chooseNumberings(Chunk chunk, int most) {
        int room = Math.min(most + 1, chunk.size());
        coded.start(chunk.size(), room);
        numberingCount = 0;
        for (int key = 0; key < positions.length; key++) {
            Column column = RowFormat.column(chunk, positions[key]);
            if (!coded.take(column)) {
                if (!(column instanceof StringColumn text)) {
                    return false;
                }
                TextKeys own = texts[key] == null ? new TextKeys() : texts[key];
                texts[key] = own;
                own.start(text, room);
                numberings[numberingCount++] = own;
            }
        }
        if (numberingCount < positions.length) {
            System.arraycopy(numberings, 0, numberings, 1, numberingCount++);
            numberings[0] = coded;
        }
        return true;
    }

    /**
     * Numbers the values of some text, as the only key, and returns a view of the first with each number, in which null is empty.
     * Returns null if there are more than the most.
     */
    public @Nullable StringColumn dictionaryOf(StringColumn text, int most) {
        int count = number(RowFormat.chunkOf(text), most);
        if (count > most) {
            return null;
        }
        StringColumnBuffer entries = new StringColumnBuffer(text.type());
        entries.borrow(text.bytes(), count);
        for (int entry = 0; entry < count; entry++) {
            int row = firstRows()[entry];
            entries.set(entry, text.start(row), text.isNull(row) ? text.start(row) : text.end(row));
        }
        return entries.column();
    }

    /** Returns the number of each row's key, in an array that the caller may change. */
    public int[] numbers() {
        return numbers;
    }

    /** Returns the first row with each key. */
    public int[] firstRows() {
        return numberings[numberingCount - 1].firstRows;
    }

    /** Tells whether a key may have got two numbers. */
    public boolean mayRepeat() {
        return coded.hasDictionary();
    }
}
