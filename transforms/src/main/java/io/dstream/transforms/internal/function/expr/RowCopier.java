package io.dstream.transforms.internal.function.expr;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.internal.Scratch;

/** A reusable list of rows to copy out of a column of any type, some of which may stand for a null. */
public final class RowCopier {
    public static final int NULL = -1;

    private int[] rows = {};

    /** Returns an array for at least so many rows, with arbitrary contents. */
    public int[] rows(int count) {
        rows = Scratch.atLeast(rows, count);
        return rows;
    }

    /** Replaces the rows of a buffer by copies, which unlike those of a gather outlive the column. */
    public void copy(Column column, int count, ColumnBuffer out) {
        out.clear();
        if (out instanceof LongColumnBuffer longs) {
            copyLongs((LongColumn) column, count, longs.resize(count));
        } else if (out instanceof DoubleColumnBuffer doubles) {
            copyDoubles((DoubleColumn) column, count, doubles.resize(count));
        } else {
            appendEach(column, count, out);
            return;
        }
        for (int index = 0; index < count; index++) {
            if (rows[index] == NULL || column.isNull(rows[index])) {
                out.setNull(index);
            }
        }
    }

    private void copyLongs(LongColumn column, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = rows[index] == NULL ? 0 : column.raw(rows[index]);
        }
    }

    private void copyDoubles(DoubleColumn column, int count, double[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = rows[index] == NULL ? 0 : column.raw(rows[index]);
        }
    }

    private void appendEach(Column column, int count, ColumnBuffer out) {
        for (int index = 0; index < count; index++) {
            if (rows[index] == NULL) {
                out.appendNull();
            } else {
                out.append(column, rows[index], rows[index] + 1);
            }
        }
    }
}
