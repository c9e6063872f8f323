package io.dstream;

import io.dstream.internal.GrowthListener;
import io.dstream.internal.record.BoxedValues;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The memory behind a column, which its owner fills again for each chunk. It grows as needed and never shrinks.
 *
 * <p>Fill it by appending, by {@link #gather}, or through the array that a subclass's {@code resize} returns.
 */
public abstract sealed class ColumnBuffer
        permits LongColumnBuffer, DoubleColumnBuffer, StringColumnBuffer, ListColumnBuffer, RecordColumnBuffer {
    private static final boolean[] NO_NULLS = new boolean[1 << 12];

    private final Type type;

    int size;

    private int capacity;

    /** While {@code hasNulls}, this is as long as the capacity and false beyond the size. */
    private boolean[] nulls = {};

    private boolean hasNulls;
    private @Nullable GrowthListener listener;

    ColumnBuffer(Type type) {
        this.type = type;
    }

    /** Returns an empty buffer of the layout that holds a type. */
    public static ColumnBuffer of(Type type) {
        if (type.isNested()) {
            return type.kind() == Type.Kind.LIST ? new ListColumnBuffer(type) : new RecordColumnBuffer(type);
        }
        if (type.isHeldAsBytes()) {
            return new StringColumnBuffer(type);
        }
        return type.isFloat() ? new DoubleColumnBuffer(type) : new LongColumnBuffer(type);
    }

    /** Returns the type. */
    public final Type type() {
        return type;
    }

    /** Returns the number of rows. */
    public final int size() {
        return size;
    }

    /** Returns a view of the rows, valid until the buffer is next changed. */
    public abstract Column column();

    /** Removes all rows. */
    public void clear() {
        removeRows();
    }

    /** Removes the rows of this buffer, but not those of its children. */
    final void removeRows() {
        if (hasNulls) {
            // A copy is one call for the compiler, where a fill is a long loop in each method that clears a buffer.
            for (int row = 0; row < size; row += NO_NULLS.length) {
                System.arraycopy(NO_NULLS, 0, nulls, row, Math.min(size - row, NO_NULLS.length));
            }
            hasNulls = false;
        }
        size = 0;
    }

    /** Makes an existing row null. */
    public final void setNull(int row) {
        nullMask()[row] = true;
    }

    /** Makes null each row that is null in a column of the same size. */
    public final void addNullsOf(Column column) {
        boolean[] theirs = column.nulls;
        if (theirs != null) {
            boolean[] mask = nullMask();
            for (int row = 0; row < size; row++) {
                mask[row] |= theirs[column.offset + row];
            }
        }
    }

    /** Appends a null. */
    public void appendNull() {
        setNull(extend(1));
    }

    /** Appends a boxed value or a null, as {@link Column#of} takes them. */
    public final void appendObject(@Nullable Object value) {
        BoxedValues.append(value, this);
    }

    /** Appends a copy of the rows of a column from {@code from} up to {@code to}. */
    public final void append(Column column, int from, int to) {
        int first = extend(to - from);
        copyValues(column, from, to, first);
        boolean[] theirs = column.nulls;
        if (theirs != null) {
            System.arraycopy(theirs, column.offset + from, nullMask(), first, to - from);
        }
    }

    /** Replaces the rows by the selected rows of a column. Text is not copied, so it lasts as long as that column. */
    public final void gather(Column column, Selection rows) {
        gather(column, rows.array(), rows.size());
    }

    /** Does the same for the first rows in an array, which may repeat and come in any order. */
    public final void gather(Column column, int[] selected, int count) {
        startOver(count);
        gatherValues(column, selected);
        boolean[] theirs = column.nulls;
        if (theirs != null) {
            hasNulls = gatherNulls(theirs, column.offset, selected, nullMask(), count);
        }
    }

    /** Tells whether there are any. */
    private static boolean gatherNulls(boolean[] from, int offset, int[] selected, boolean[] to, int count) {
        boolean any = false;
        for (int row = 0; row < count; row++) {
            boolean isNull = from[offset + selected[row]];
            to[row] = isNull;
            any |= isNull;
        }
        return any;
    }

    abstract void copyValues(Column column, int from, int to, int first);

    abstract void gatherValues(Column column, int[] rows);

    abstract void growValues(int newCapacity);

    final void startOver(int rows) {
        clear();
        extend(rows);
    }

    /** Adds rows that are yet to be filled, and returns the first. */
    final int extend(int rows) {
        int first = size;
        int newSize = Math.addExact(first, rows);
        if (newSize > capacity) {
            grow(newSize);
        }
        size = newSize;
        return first;
    }

    void watchGrowth(@Nullable GrowthListener newListener) {
        listener = newListener;
    }

    final void beforeGrowth(long neededBytes, long addedBytes) {
        if (listener != null) {
            listener.beforeGrowth(neededBytes, addedBytes);
        }
    }

    /** Being rare, this is kept out of the code that is inlined into loops over rows. */
    private void grow(int rows) {
        int newCapacity = Math.max(rows, capacity + (capacity >> 1));
        beforeGrowth((long) rows * Long.BYTES, (long) (newCapacity - capacity) * Long.BYTES);
        capacity = newCapacity;
        growValues(capacity);
        if (hasNulls) {
            nulls = Arrays.copyOf(nulls, capacity);
        }
    }

    final <C extends Column> C describe(C view) {
        view.size = size;
        view.nulls = hasNulls ? nulls : null;
        return view;
    }

    final boolean[] nullMask() {
        if (nulls.length < capacity) {
            nulls = new boolean[capacity];
        }
        hasNulls = true;
        return nulls;
    }
}
