package io.dstream.transforms.compare;

import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.compare.equality.Side;

/**
 * A cell that differs, or a row on one side only. It is worded for people: text is quoted, and what the eye would miss is
 * spelt out. For programs there is the table of {@link Differences}.
 *
 * @param change the kind of difference
 * @param row the row, from 1, on the left unless it is only on the right, or 0 unless rows are paired by position
 * @param key the key, such as {@code id=7}, or empty if there is none
 * @param column the name of the column, or empty for a whole row
 * @param left the value on the left, or the values of a row that is only there
 * @param right the same on the right
 */
public record Difference(Change change, long row, String key, String column, String left, String right) {
    /** Creates the difference of a cell between rows that are paired by position. */
    public Difference(long row, String column, String left, String right) {
        this(Change.CHANGED, row, "", column, left, right);
    }

    @Override
    public String toString() {
        String start = row > 0 ? "row " + row + ", " : key.isEmpty() ? "" : key + ", ";
        if (change == Change.CHANGED) {
            return start + "column " + Messages.quote(column) + ": " + left + " against " + right;
        }
        String values = left + right;
        return start + "only on the " + (change == Change.LEFT_ONLY ? Side.LEFT : Side.RIGHT)
                + (values.isEmpty() ? "" : ": " + values);
    }
}
