package io.dstream.internal.codec;

import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.Scratch;
import io.dstream.internal.hash.FewKeys;
import org.jspecify.annotations.Nullable;

/** Turns a column of strings that has few distinct values into a dictionary and a byte for each row, and back. For one thread. */
public final class TextCoder {
    private static final int MOST_ENTRIES = 1 << Byte.SIZE;
    private static final int FEWEST_ROWS_PER_ENTRY = 8;

    private final FewKeys keys = new FewKeys(0);
    private int[] codes = {};

    /** Returns a new dictionary of a column, in which null is empty, or null if one would gain too little. */
    public @Nullable StringColumn encode(StringColumn column) {
        int most = Math.min(MOST_ENTRIES, column.size() / FEWEST_ROWS_PER_ENTRY);
        if (most == 0 || !column.type().equals(Type.STRING)) {
            return null;
        }
        StringColumn entries = keys.dictionaryOf(column, most);
        return entries == null ? null : (StringColumn) entries.copy();
    }

    /** Puts the codes of the column that was last encoded, which has so many rows, into an array. */
    public void putCodes(int rows, byte[] out, int start) {
        int[] numbers = keys.numbers();
        for (int row = 0; row < rows; row++) {
            out[start + row] = (byte) numbers[row];
        }
    }

    /** Replaces the rows of a buffer by the entries that some codes stand for. */
    public void decode(StringColumn dictionary, byte[] in, int start, int rows, StringColumnBuffer buffer) {
        codes = Scratch.atLeast(codes, rows);
        widen(in, start, rows, codes);
        buffer.lookUp(dictionary, codes, rows);
    }

    private static void widen(byte[] in, int start, int rows, int[] out) {
        for (int row = 0; row < rows; row++) {
            out[row] = in[start + row] & 0xFF;
        }
    }
}
