package io.dstream.transforms.internal.function.window;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Selection;

/** A reusable list of rows to be taken from a column, some of which stand for a null. */
public final class RowPicks {
    /** In place of a row, a null. */
    public static final int NONE = -1;

    private final Selection rows = new Selection();
    private final Selection nulls = new Selection();

    public void clear() {
        rows.clear();
        nulls.clear();
    }

    /** Adds a row, or {@link #NONE}. */
    public void add(int row) {
        if (row == NONE) {
            nulls.add(rows.size());
        }
        rows.add(Math.max(row, 0));
    }

    /** Fills a buffer with the listed values of a column, and returns them. They are valid as long as that column. */
    public Column from(Column values, ColumnBuffer buffer) {
        return gather(values, rows.array(), rows.size(), nulls, buffer);
    }

    /** Does the same for the rows at the start of an array, given the places in it that stand for a null, and hold 0. */
    public static Column gather(Column values, int[] rows, int count, Selection nulls, ColumnBuffer buffer) {
        buffer.gather(values.size() > 0 ? values : Column.of(values.type(), new Object[1]), rows, count);
        for (int index = 0; index < nulls.size(); index++) {
            buffer.setNull(nulls.get(index));
        }
        return buffer.column();
    }
}
