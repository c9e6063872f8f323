package io.dstream.internal.hash;

import io.dstream.Column;
import io.dstream.LongColumn;
import io.dstream.StringColumn;

/**
 * Numbers rows by columns that have small codes: text with a dictionary, or integers in a short range. Each combination of codes has
 * a slot of its own, so nothing is hashed. It must be the first numbering of its rows.
 */
final class CodedKeys extends KeyNumbering {
    private static final int COMBINATIONS_PER_ROW = 8;
    private static final int MOST_COMBINATIONS = 1 << 20;
    private static final int ROWS_SAMPLED = 32;

    private final Column[] columns;
    private final int[] radixes;
    private final long[] lowest;
    private int taken;
    private int combinations;
    private int mostCombinations;
    private boolean hasDictionary;

    CodedKeys(int mostColumns) {
        this.columns = new Column[mostColumns];
        this.radixes = new int[mostColumns];
        this.lowest = new long[mostColumns];
    }

    /** Starts on a chunk of so many rows, with no columns yet, and with room for so many keys. */
    void start(int rows, int room) {
        clear(room);
        taken = 0;
        combinations = 1;
        mostCombinations = (int) Math.min((long) COMBINATIONS_PER_ROW * rows, MOST_COMBINATIONS);
        hasDictionary = false;
    }

    /** Adds a column to the key if its codes are few enough, and tells whether it did. */
    boolean take(Column column) {
        int limit = mostCombinations / combinations;
        int values = countValues(column, limit);
        if (values >= limit) {
            return false;
        }
        // The last code is that of null.
        radixes[taken] = values + 1;
        columns[taken++] = column;
        combinations *= values + 1;
        hasDictionary |= column instanceof StringColumn;
        if (table.length < combinations) {
            table = new int[combinations + combinations / 4];
        }
        return true;
    }

    boolean hasDictionary() {
        return hasDictionary;
    }

    /** Returns how many codes a column needs, or at least the limit. */
    private int countValues(Column column, int limit) {
        if (column instanceof LongColumn longs) {
            boolean mayFit = span(longs, Math.min(ROWS_SAMPLED, longs.size()), limit) < limit;
            return mayFit ? span(longs, longs.size(), limit) : limit;
        }
        StringColumn dictionary = column instanceof StringColumn text ? text.dictionary() : null;
        return dictionary == null ? limit : dictionary.size();
    }

    private int span(LongColumn column, int rows, int limit) {
        long low = column.raw(0);
        long high = low;
        for (int row = 1; row < rows; row++) {
            low = Math.min(low, column.raw(row));
            high = Math.max(high, column.raw(row));
        }
        lowest[taken] = low;
        return Long.compareUnsigned(high - low, limit) < 0 ? (int) (high - low) + 1 : limit;
    }

    @Override
    void divide(int[] numbers, int from, int to) {
        for (int key = 0; key < taken; key++) {
            if (columns[key] instanceof StringColumn text) {
                addTextCodes(text, radixes[key], numbers, from, to);
            } else {
                addIntegers((LongColumn) columns[key], lowest[key], radixes[key], numbers, from, to);
            }
            if (columns[key].mayHaveNulls()) {
                markNulls(columns[key], radixes[key], numbers, from, to);
            }
        }
        numberCombinations(numbers, from, to);
    }

    private static void addTextCodes(StringColumn text, int radix, int[] codes, int from, int to) {
        for (int row = from; row < to; row++) {
            codes[row] = codes[row] * radix + text.code(row);
        }
    }

    private static void addIntegers(LongColumn longs, long low, int radix, int[] codes, int from, int to) {
        for (int row = from; row < to; row++) {
            codes[row] = codes[row] * radix + (int) (longs.raw(row) - low);
        }
    }

    private static void markNulls(Column column, int radix, int[] codes, int from, int to) {
        for (int row = from; row < to; row++) {
            if (column.isNull(row)) {
                codes[row] += radix - 1 - codes[row] % radix;
            }
        }
    }

    private void numberCombinations(int[] numbers, int from, int to) {
        int[] entries = table;
        for (int row = from; row < to; row++) {
            int entry = entries[numbers[row]];
            if (entry == 0 && isFull()) {
                return;
            }
            numbers[row] = (entry == 0 ? add(numbers[row], row) : entry) - 1;
        }
    }
}
