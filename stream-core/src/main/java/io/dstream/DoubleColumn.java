package io.dstream;

import org.jspecify.annotations.Nullable;

/** A column of float64 or float32. */
public final class DoubleColumn extends Column {
    private static final double[] EMPTY = {};

    double[] values = EMPTY;

    /** Only a cursor's own views have one, since other columns may be shared between threads. */
    @Nullable
    LongColumnBuffer converted;

    DoubleColumn(Type type) {
        super(type);
    }

    /** Returns the value of a row, or NaN if it is null. */
    public double get(int row) {
        return isNull(row) ? Double.NaN : raw(row);
    }

    /** Returns what is stored for a row, unchecked, for hot loops. For a null it is arbitrary. */
    public double raw(int row) {
        return values[offset + row];
    }

    /** Returns the values in a new array, with NaN for null. */
    public double[] toArray() {
        double[] array = new double[size];
        for (int row = 0; row < size; row++) {
            array[row] = get(row);
        }
        return array;
    }

    @Override
    public DoubleColumn asDoubles() {
        return this;
    }

    @Override
    public LongColumn asLongs() {
        LongColumnBuffer buffer = converted != null ? converted : new LongColumnBuffer(Type.INT64);
        long[] longs = buffer.resize(size);
        buffer.addNullsOf(this);
        for (int row = 0; row < size; row++) {
            double value = raw(row);
            longs[row] = (long) value;
            if (((double) longs[row] != value || value >= 0x1p63) && !isNull(row)) {
                throw new DataException(text(row) + " is not a long. Use asDoubles, or round it first.");
            }
        }
        return buffer.column();
    }

    @Override
    boolean sameValue(int row, Column other, int otherRow) {
        double value = raw(row);
        double otherValue = ((DoubleColumn) other).raw(otherRow);
        return value == otherValue || (Double.isNaN(value) && Double.isNaN(otherValue));
    }

    @Override
    DoubleColumn newView() {
        return new DoubleColumn(type());
    }

    @Override
    void pointAt(Column other, int from, int to) {
        super.pointAt(other, from, to);
        values = ((DoubleColumn) other).values;
    }
}
