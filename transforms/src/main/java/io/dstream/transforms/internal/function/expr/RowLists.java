package io.dstream.transforms.internal.function.expr;

import java.util.ArrayList;
import java.util.Arrays;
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
    public int[] takeCopy(int[] rows, int count) {
        int[] copy = take(count);
        System.arraycopy(rows, 0, copy, 0, count);
        return copy;
    }

    /** Gives back the list that was taken last. */
    public void release() {
        open--;
    }

    public int taken() {
        return open;
    }

    /** Gives back all lists but the first few, as after a failure. */
    public void releaseAllBut(int kept) {
        open = kept;
    }

    /** Removes from a list some of its rows, and returns how many are left. */
    public int subtract(int[] rows, int count, int[] removed, int removedCount) {
        if (removedCount == 0 || removedCount == count) {
            return count - removedCount;
        }
        if (marks.length <= rows[count - 1]) {
            marks = new byte[2 * rows[count - 1] + 1];
        }
        mark(removed, removedCount, marks);
        int kept = keepMarked(marks, true, rows, count);
        Arrays.fill(marks, removed[0], removed[removedCount - 1] + 1, (byte) 0);
        return kept;
    }

    /** Sets the mark of each listed row to 1. */
    static void mark(int[] rows, int count, byte[] marks) {
        for (int index = 0; index < count; index++) {
            marks[rows[index]] = 1;
        }
    }

    static int keepMarked(byte[] marks, boolean negated, int[] rows, int count) {
        int kept = 0;
        for (int from = 0; from < count; from += Long.SIZE) {
            int to = Math.min(from + Long.SIZE, count);
            long marked = 0;
            for (int index = from; index < to; index++) {
                marked |= (long) marks[rows[index]] << (index - from);
            }
            kept = keep(negated ? ~marked : marked, rows, from, to, kept);
        }
        return kept;
    }

    /** Moves the rows that pass a test, or that fail it, to the front, and returns their number. */
    public static int select(SelectionKernel kernel, boolean negated, ValueVector[] arguments, int[] rows, int count) {
        int kept = 0;
        for (int from = 0; from < count; from += Long.SIZE) {
            int to = Math.min(from + Long.SIZE, count);
            long passed = kernel.test(arguments, rows, from, to);
            kept = keep(negated ? ~passed : passed, rows, from, to, kept);
        }
        return kept;
    }

    /** Moves the rows of a range whose bits are set behind those that are already kept, and returns how many are now. */
    private static int keep(long bits, int[] rows, int from, int to, int alreadyKept) {
        long all = -1L >>> -(to - from);
        if ((bits & all) == all) {
            System.arraycopy(rows, from, rows, alreadyKept, to - from);
            return alreadyKept + to - from;
        }
        int kept = alreadyKept;
        for (long left = bits & all; left != 0; left &= left - 1) {
            rows[kept++] = rows[from + Long.numberOfTrailingZeros(left)];
        }
        return kept;
    }

    /** Removes the rows in which any of some values is null, and returns how many are left. */
    public static int removeNulls(int[] rows, int count, ValueVector... values) {
        int left = count;
        for (ValueVector argument : values) {
            if (argument.mayHaveNulls()) {
                left = select(RowLists::areNull, true, new ValueVector[] {argument}, rows, left);
            }
        }
        return left;
    }

    /** Keeps the rows in which a value is null, and returns their number. */
    static int keepNulls(ValueVector values, int[] rows, int count) {
        return select(RowLists::areNull, false, new ValueVector[] {values}, rows, count);
    }

    private static long areNull(ValueVector[] values, int[] rows, int from, int to) {
        long passed = 0;
        for (int index = from; index < to; index++) {
            passed |= (values[0].isNull(rows[index]) ? 1L : 0) << (index - from);
        }
        return passed;
    }

    /** Keeps the rows in which a bool is true, and returns their number. */
    static int keepTrue(ValueVector bools, int[] rows, int count) {
        return select(RowLists::areTrue, false, new ValueVector[] {bools}, rows, removeNulls(rows, count, bools));
    }

    private static long areTrue(ValueVector[] bools, int[] rows, int from, int to) {
        long passed = 0;
        for (int index = from; index < to; index++) {
            passed |= bools[0].longAt(rows[index]) << (index - from);
        }
        return passed;
    }
}
