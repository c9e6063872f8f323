package io.dstream.transforms.compare;

import io.dstream.Messages;

/**
 * A cell that differs. The values are worded for people: text is quoted, and what the eye would miss is spelt out.
 *
 * @param row the row, from 1
 * @param column the name of the column
 * @param left the value on the left
 * @param right the value on the right
 */
public record Difference(long row, String column, String left, String right) {
    @Override
    public String toString() {
        return "row " + row + ", column " + Messages.quote(column) + ": " + left + " against " + right;
    }
}
