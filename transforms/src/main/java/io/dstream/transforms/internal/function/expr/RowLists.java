package io.dstream.transforms.internal.function.expr;

import java.util.ArrayList;
import java.util.List;

/** The lists of rows that the conditions of one scope work on. They rise, and are given back in reverse order. */
public final class RowLists {
    private final List<int[]> stack = new ArrayList<>();
    private int open;

    /** Zero for every row, except during a subtraction. */
    private byte[] marks = {};

    RowLists() {}

    /** Returns a list with room for so many rows, and arbitrary contents. */
    public int[] take(int count) {
        if (open == stack.size()) {
            stack.add(new int[0]);
        }
        if (stack.get(open).length < count) {
            stack.set(open, new int[count + (count >> 2)]);
        }
        return stack.get(open++);
    }

    /** Returns a list that starts with the first rows of another. */
    int[] takeCopy(int[] rows, int count) {
        int[] copy = take(count);
        System.arraycopy(rows, 0, copy, 0, count);
        return copy;
    }

    /** Gives back the list that was taken last. */
    public void release() {
        open--;
    }

    int taken() {
        return open;
    }

    /** Gives back all lists but the first few, as after a failure. */
    void releaseAllBut(int kept) {
        open = kept;
    }

    /** Removes from a list some of its rows, and returns how many are left. */
    int subtract(int[] rows, int count, int[] removed, int removedCount) {
        if (removedCount == 0 || removedCount == count) {
            return count - removedCount;
        }
        if (marks.length <= rows[count - 1]) {
            marks = new byte[2 * rows[count - 1] + 1];
        }
        mark(removed, removedCount, marks, 1);
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            rows[kept] = row;
            kept += marks[row] ^ 1;
            marks[row] = 0;
        }
        return kept;
    }

    /** Sets the mark of each listed row. */
    public static void mark(int[] rows, int count, byte[] marks, int mark) {
        for (int index = 0; index < count; index++) {
            marks[rows[index]] = (byte) mark;
        }
    }

    /** Lists the rows that are marked 1, and returns their number. */
    public static int listMarked(byte[] marks, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += marks[row];
        }
        return count;
    }

    /** Removes the rows in which a value is null, and returns how many are left. */
    public static int removeNulls(ValueVector values, int[] rows, int count) {
        if (!values.mayHaveNulls()) {
            return count;
        }
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            rows[kept] = row;
            kept += values.isNull(row) ? 0 : 1;
        }
        return kept;
    }

    /** Keeps the rows in which a bool is true, and returns their number. */
    static int keepTrue(ValueVector bools, int[] rows, int count) {
        int present = removeNulls(bools, rows, count);
        int kept = 0;
        for (int index = 0; index < present; index++) {
            int row = rows[index];
            rows[kept] = row;
            kept += (int) bools.longAt(row);
        }
        return kept;
    }
}
