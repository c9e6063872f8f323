package io.dstream.transforms.internal.function.expr;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.internal.text.Messages;
import org.jspecify.annotations.Nullable;

/**
 * A value for each row: a column, or a single value.
 *
 * @param column the values
 * @param rowMask zero for a single value, which sends every row to row 0, so that one loop serves both without a branch
 * @param buffer the scope's buffer behind the column, if it is to be given back
 */
public record ValueVector(
        Column column, int rowMask, @Nullable ColumnBuffer buffer) {
    public static ValueVector of(Column column) {
        return new ValueVector(column, -1, null);
    }

    public static ValueVector repeating(Column single) {
        return new ValueVector(single, 0, null);
    }

    public static ValueVector in(ColumnBuffer buffer) {
        return new ValueVector(buffer.column(), -1, buffer);
    }

    /** Returns the same values for a reader whose release must not free them. */
    public ValueVector lent() {
        return new ValueVector(column, rowMask, null);
    }

    public Type type() {
        return column.type();
    }

    boolean isSingle() {
        return rowMask == 0;
    }

    boolean mayHaveNulls() {
        return column.mayHaveNulls();
    }

    public boolean isNull(int row) {
        return column.isNull(row & rowMask);
    }

    public long longAt(int row) {
        return ((LongColumn) column).raw(row & rowMask);
    }

    public double doubleAt(int row) {
        return ((DoubleColumn) column).raw(row & rowMask);
    }

    /** Puts a decimal without its point, or an integer, into a number, and returns that. */
    public Int128 unscaledAt(int row, Int128 into) {
        if (column instanceof LongColumn longs) {
            long value = longs.raw(row & rowMask);
            return into.set(TypeRules.isUint64(type()) ? 0 : value >> 63, value);
        }
        return isNull(row) ? into.set(0) : into.read(column, row & rowMask);
    }

    /** Returns the column of lists, which has but one row if this {@link #isSingle}. */
    public ListColumn lists() {
        return (ListColumn) column;
    }

    public int elementCount(int row) {
        return lists().length(row & rowMask);
    }

    public byte[] bytes() {
        return ((StringColumn) column).bytes();
    }

    public int start(int row) {
        return ((StringColumn) column).start(row & rowMask);
    }

    public int end(int row) {
        return ((StringColumn) column).end(row & rowMask);
    }

    public int length(int row) {
        return end(row) - start(row);
    }

    /** Returns a value as a new string. */
    public String text(int row) {
        return TypeRules.isText(type()) ? Utf8Ranges.decode(bytes(), start(row), end(row)) : column.text(row & rowMask);
    }

    /** Returns a value for a message. */
    public String shown(int row) {
        return TypeRules.isText(type()) || TypeRules.isBinary(type()) || type().isNested()
                ? Messages.quote(text(row))
                : text(row);
    }
}
