package io.dstream;

import io.dstream.internal.Scratch;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;

/**
 * A reusable list of rows of one chunk.
 *
 * <p>Its loops write every row and advance only past those that stay, because a branch on the data would be mispredicted.
 */
public final class Selection {
    private int[] rows = {};
    private int size;

    /** Creates an empty selection. */
    public Selection() {}

    /** Returns the number of selected rows. */
    public int size() {
        return size;
    }

    /** Returns the row at an index of the list. */
    public int get(int index) {
        return rows[index];
    }

    /** Selects nothing. */
    public void clear() {
        size = 0;
    }

    /** Adds a row to the end of the list. */
    public void add(int row) {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, 2 * size + 16);
        }
        rows[size++] = row;
    }

    /** Selects every row of a chunk of the given size. */
    public void selectAll(int count) {
        rows = Scratch.atLeast(rows, count);
        for (int row = 0; row < count; row++) {
            rows[row] = row;
        }
        size = count;
    }

    /** Keeps the rows that pass a test. */
    public void keepIf(IntPredicate test) {
        int kept = 0;
        for (int index = 0; index < size; index++) {
            int row = rows[index];
            rows[kept] = row;
            kept += test.test(row) ? 1 : 0;
        }
        size = kept;
    }

    /** Keeps the rows in which a bool column is true. */
    public void keepTrue(LongColumn condition) {
        removeNulls(condition);
        int kept = 0;
        for (int index = 0; index < size; index++) {
            int row = rows[index];
            rows[kept] = row;
            kept += (int) condition.raw(row);
        }
        size = kept;
    }

    /** Removes the rows in which a column is null. */
    public void removeNulls(Column column) {
        boolean[] nulls = column.nulls;
        if (nulls != null) {
            int kept = 0;
            for (int index = 0; index < size; index++) {
                int row = rows[index];
                rows[kept] = row;
                kept += nulls[column.offset + row] ? 0 : 1;
            }
            size = kept;
        }
    }

    /** Removes the rows in which a column is null or NaN. */
    public void removeMissing(Column column) {
        if (column instanceof DoubleColumn doubles) {
            int kept = 0;
            for (int index = 0; index < size; index++) {
                int row = rows[index];
                rows[kept] = row;
                kept += Double.isNaN(doubles.get(row)) ? 0 : 1;
            }
            size = kept;
        } else {
            removeNulls(column);
        }
    }

    /** Returns the array that starts with the selected rows, for hot loops. One may move the rows that stay to its front. */
    public int[] array() {
        return rows;
    }

    /** Keeps only the first rows of the list. */
    public void truncate(int count) {
        size = Objects.checkIndex(count, size + 1);
    }
}
