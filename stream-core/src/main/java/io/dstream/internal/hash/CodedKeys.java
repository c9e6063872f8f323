package io.dstream.internal.hash;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.internal.row.RowFormat;
import java.util.Arrays;

/**
 * Numbers the keys of one chunk without hashing them, if each of their columns has small codes: text with a dictionary, or integers
 * in a short range. A value that a dictionary has twice gets two numbers. For one thread.
 */
public final class CodedKeys {
    /** What {@link #number} returns for keys that have no such codes. */
    public static final int NOT_CODED = -1;

    private static final int COMBINATIONS_PER_ROW = 8;
    private static final int ROWS_SAMPLED = 32;

    private final int[] positions;
    private final int[] radixes;
    private final long[] lowest;
    private int[] numbers = {};

    /** For each combination of codes, its number plus one. It is all zero between calls. */
    private int[] table = {};

    private int[] combinations = {};

    /** Creates keys of the columns at some positions, as {@link SortKey} counts them. */
    public CodedKeys(int... positions) {
        this.positions = positions;
        this.radixes = new int[positions.length];
        this.lowest = new long[positions.length];
    }

    /** Numbers the keys in order of first appearance, and returns how many there are. It stops at one more than the most. */
    public int number(Chunk chunk, int most) {
        int size = chunk.size();
        int limit = (int) Math.min((long) COMBINATIONS_PER_ROW * size, 1 << 20);
        int product = 1;
        for (int key = 0; key < positions.length; key++) {
            int values = countValues(RowFormat.column(chunk, positions[key]), key, limit / product);
            if (values >= limit / product) {
                return NOT_CODED;
            }
            // The last code is that of null.
            radixes[key] = values + 1;
            product *= radixes[key];
        }
        reserve(size, product, most);
        Arrays.fill(numbers, 0, size, 0);
        for (int key = 0; key < positions.length; key++) {
            addCodes(RowFormat.column(chunk, positions[key]), lowest[key], radixes[key]);
        }
        int count = numberCombinations(size, most);
        for (int index = 0; index < count; index++) {
            table[combinations[index]] = 0;
        }
        return count;
    }

    /** Returns the number of each row's key. */
    public int[] numbers() {
        return numbers;
    }

    /** Returns how many codes a column needs, or at least the limit. */
    private int countValues(Column column, int key, int limit) {
        if (column instanceof LongColumn longs) {
            boolean mayFit = span(longs, Math.min(ROWS_SAMPLED, longs.size()), key, limit) < limit;
            return mayFit ? span(longs, longs.size(), key, limit) : limit;
        }
        StringColumn dictionary = column instanceof StringColumn text ? text.dictionary() : null;
        return dictionary == null ? limit : dictionary.size();
    }

    private int span(LongColumn column, int rows, int key, int limit) {
        long low = column.raw(0);
        long high = low;
        for (int row = 1; row < rows; row++) {
            low = Math.min(low, column.raw(row));
            high = Math.max(high, column.raw(row));
        }
        lowest[key] = low;
        return Long.compareUnsigned(high - low, limit) < 0 ? (int) (high - low) + 1 : limit;
    }

    private void reserve(int rows, int product, int most) {
        if (numbers.length < rows) {
            numbers = new int[rows + rows / 4];
        }
        if (table.length < product) {
            table = new int[product + product / 4];
        }
        if (combinations.length <= most) {
            combinations = new int[most + most / 4 + 1];
        }
    }

    private void addCodes(Column column, long low, int radix) {
        if (column instanceof StringColumn text) {
            addTextCodes(text, numbers, radix);
        } else {
            addIntegers((LongColumn) column, low, numbers, radix);
        }
        for (int row = 0; column.mayHaveNulls() && row < column.size(); row++) {
            if (column.isNull(row)) {
                numbers[row] += radix - 1 - numbers[row] % radix;
            }
        }
    }

    private static void addTextCodes(StringColumn text, int[] codes, int radix) {
        for (int row = 0; row < text.size(); row++) {
            codes[row] = codes[row] * radix + text.code(row);
        }
    }

    private static void addIntegers(LongColumn longs, long low, int[] codes, int radix) {
        for (int row = 0; row < longs.size(); row++) {
            codes[row] = codes[row] * radix + (int) (longs.raw(row) - low);
        }
    }

    private int numberCombinations(int size, int most) {
        int[] numberOf = table;
        int[] ofRows = numbers;
        int count = 0;
        for (int row = 0; row < size; row++) {
            int combination = ofRows[row];
            if (numberOf[combination] == 0) {
                combinations[count++] = combination;
                numberOf[combination] = count;
                if (count > most) {
                    break;
                }
            }
            ofRows[row] = numberOf[combination] - 1;
        }
        return count;
    }
}
