package io.dstream;

import io.dstream.internal.text.Doubles;
import org.jspecify.annotations.Nullable;

/** A column of integers, bools, dates, times of day, timestamps, instants, durations or {@link Decimals}. */
public final class LongColumn extends Column {
    private static final long[] EMPTY = {};

    long[] values = EMPTY;

    /** Only a cursor's own views have one, since other columns may be shared between threads. */
    @Nullable
    DoubleColumnBuffer converted;

    LongColumn(Type type) {
        super(type);
    }

    /** Returns the value of a row, and throws if it is null. */
    public long get(int row) {
        if (isNull(row)) {
            throw new DataException("A null has no value as a long. Test isNull first, or use dropNA.");
        }
        return raw(row);
    }

    /** Returns what is stored for a row, unchecked, for hot loops. For a null it is arbitrary. */
    public long raw(int row) {
        return values[offset + row];
    }

    /** Returns the values in a new array, and throws if one is null. */
    public long[] toArray() {
        long[] array = new long[size];
        for (int row = 0; row < size; row++) {
            array[row] = get(row);
        }
        return array;
    }

    @Override
    public LongColumn asLongs() {
        if (type().isDecimal()) {
            return super.asLongs();
        }
        if (type().kind() == Type.Kind.UINT64) {
            for (int row = 0; row < size; row++) {
                if (raw(row) < 0 && !isNull(row)) {
                    throw new DataException(text(row) + " is too large for a long. Read it with getObject.");
                }
            }
        }
        return this;
    }

    @Override
    public DoubleColumn asDoubles() {
        boolean unsigned = type().kind() == Type.Kind.UINT64;
        if (!type().isInteger() && type().kind() != Type.Kind.BOOL) {
            return super.asDoubles();
        }
        DoubleColumnBuffer buffer = converted != null ? converted : new DoubleColumnBuffer(Type.FLOAT64);
        double[] doubles = buffer.resize(size);
        buffer.addNullsOf(this);
        for (int row = 0; row < size; row++) {
            long value = raw(row);
            if (!Doubles.holdsExactly(value, unsigned) && !isNull(row)) {
                throw new DataException(text(row) + " would be rounded as a double. Use asLongs, or convert it first.");
            }
            doubles[row] = Doubles.nearest(value, unsigned);
        }
        return buffer.column();
    }

    @Override
    boolean sameValue(int row, Column other, int otherRow) {
        return raw(row) == ((LongColumn) other).raw(otherRow);
    }

    @Override
    LongColumn newView() {
        return new LongColumn(type());
    }

    @Override
    void pointAt(Column other, int from, int to) {
        super.pointAt(other, from, to);
        values = ((LongColumn) other).values;
    }
}
