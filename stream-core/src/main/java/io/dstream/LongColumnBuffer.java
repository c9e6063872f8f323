package io.dstream;

import java.util.Arrays;

/** The memory behind a {@link LongColumn}. The values put in must be values of its type. */
public final class LongColumnBuffer extends ColumnBuffer {
    private long[] values = {};

    /** Creates an empty buffer for a type that is held as longs. */
    public LongColumnBuffer(Type type) {
        super(type);
    }

    /** Replaces the rows by as many that are not null, and returns the array, perhaps longer, for their values. */
    public long[] resize(int rows) {
        startOver(rows);
        return values;
    }

    /** Appends a value. */
    public void append(long value) {
        int row = extend(1);
        values[row] = value;
    }

    @Override
    public LongColumn column() {
        LongColumn view = describe(new LongColumn(type()));
        view.values = values;
        return view;
    }

    @Override
    void copyValues(Column column, int from, int to, int first) {
        System.arraycopy(((LongColumn) column).values, column.offset + from, values, first, to - from);
    }

    @Override
    void gatherValues(Column column, int[] rows) {
        LongColumn source = (LongColumn) column;
        for (int row = 0; row < size; row++) {
            values[row] = source.raw(rows[row]);
        }
    }

    @Override
    void growValues(int newCapacity) {
        values = Arrays.copyOf(values, newCapacity);
    }
}
