package io.dstream.transforms.eval;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.Messages;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.text.Int128;
import org.jspecify.annotations.Nullable;

/**
 * A value for each row: a column, or a single value.
 *
 * @param column the values
 * @param rowMask zero for a single value, which sends every row to row 0, so that one loop serves both without a branch
 * @param buffer the scope's buffer behind the column, if it is to be given back
 */
record Values(Column column, int rowMask, @Nullable ColumnBuffer buffer) {
    static Values of(Column column) {
        return new Values(column, -1, null);
    }

    static Values repeating(Column single) {
        return new Values(single, 0, null);
    }

    static Values in(ColumnBuffer buffer) {
        return new Values(buffer.column(), -1, buffer);
    }

    /** Returns the same values for a reader whose release must not free them. */
    Values lent() {
        return new Values(column, rowMask, null);
    }

    Type type() {
        return column.type();
    }

    boolean isSingle() {
        return rowMask == 0;
    }

    boolean mayHaveNulls() {
        return column.mayHaveNulls();
    }

    boolean isNull(int row) {
        return column.isNull(row & rowMask);
    }

    long longAt(int row) {
        return ((LongColumn) column).raw(row & rowMask);
    }

    double doubleAt(int row) {
        return ((DoubleColumn) column).raw(row & rowMask);
    }

    /** Puts a decimal without its point, or an integer, into a number, and returns that. */
    Int128 unscaledAt(int row, Int128 into) {
        if (column instanceof LongColumn longs) {
            long value = longs.raw(row & rowMask);
            return into.set(Types.isUint64(type()) ? 0 : value >> 63, value);
        }
        return isNull(row) ? into.set(0) : Decimals.read(column, row & rowMask, into);
    }

    /** Returns the column of lists, which has but one row if this {@link #isSingle}. */
    ListColumn lists() {
        return (ListColumn) column;
    }

    int elementCount(int row) {
        return lists().length(row & rowMask);
    }

    byte[] bytes() {
        return ((StringColumn) column).bytes();
    }

    int start(int row) {
        return ((StringColumn) column).start(row & rowMask);
    }

    int end(int row) {
        return ((StringColumn) column).end(row & rowMask);
    }

    int length(int row) {
        return end(row) - start(row);
    }

    /** Returns a value as a new string. */
    String text(int row) {
        return Types.isText(type()) ? Utf8.decode(bytes(), start(row), end(row)) : column.text(row & rowMask);
    }

    /** Returns a value for a message. */
    String shown(int row) {
        return Types.isText(type()) || Types.isBinary(type()) || type().isNested()
                ? Messages.quote(text(row))
                : text(row);
    }
}
