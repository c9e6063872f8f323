package io.dstream;

import io.dstream.internal.GrowthListener;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The memory behind a {@link ListColumn}. Fill it a row at a time, by appending to {@link #elements} and then calling
 * {@link #finishRow}; or all at once, by filling the elements in any way and the offsets that {@link #resize} returns.
 */
public final class ListColumnBuffer extends ColumnBuffer {
    private static final int MAX_ELEMENTS = Integer.MAX_VALUE - 64;

    private final ColumnBuffer elements;
    private int[] offsets = {0};
    private int[] gathered = {};

    /** Creates an empty buffer for a list type. */
    public ListColumnBuffer(Type type) {
        super(type);
        elements = ColumnBuffer.of(type.element());
    }

    /** Returns the buffer of the elements of all rows, which is always the same one. */
    public ColumnBuffer elements() {
        return elements;
    }

    /** Appends the list of the elements that were appended since the row before. */
    public void finishRow() {
        finishRow(elements.size());
    }

    /** Appends the list of the elements from the end of the row before up to {@code end}, which may be yet to come. */
    public void finishRow(int end) {
        int row = extend(1);
        offsets[row + 1] = end;
    }

    /**
     * Replaces the rows by as many that are not null, leaving the elements alone, and returns the array, perhaps longer,
     * in which row {@code i} is to end at index {@code i + 1}. Index 0 stays 0.
     */
    public int[] resize(int rows) {
        removeRows();
        extend(rows);
        return offsets;
    }

    @Override
    public void appendNull() {
        finishRow(offsets[size]);
        setNull(size - 1);
    }

    @Override
    public void clear() {
        super.clear();
        elements.clear();
    }

    @Override
    public ListColumn column() {
        ListColumn view = describe(new ListColumn(type(), elements.column().slice(0, offsets[size])));
        view.offsets = offsets;
        return view.mayHaveNulls() && hasElementsInNulls(view) ? withEmptyNulls(view) : view;
    }

    private static boolean hasElementsInNulls(ListColumn lists) {
        for (int row = 0; row < lists.size; row++) {
            if (lists.length(row) > 0 && lists.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    /** A row that was made null after it was filled still has elements, which no reader of a column expects. */
    private static ListColumn withEmptyNulls(ListColumn lists) {
        ListColumnBuffer tidy = new ListColumnBuffer(lists.type());
        for (int row = 0; row < lists.size; row++) {
            if (lists.isNull(row)) {
                tidy.appendNull();
            } else {
                tidy.append(lists, row, row + 1);
            }
        }
        return tidy.column();
    }

    @Override
    void copyValues(Column column, int from, int to, int first) {
        ListColumn source = (ListColumn) column;
        checkCount((long) elements.size() + source.start(to) - source.start(from));
        int shift = elements.size() - source.start(from);
        for (int row = from; row < to; row++) {
            offsets[first + row - from + 1] = source.end(row) + shift;
        }
        elements.append(source.elements(), source.start(from), source.start(to));
    }

    @Override
    void gatherValues(Column column, int[] rows) {
        ListColumn source = (ListColumn) column;
        long count = 0;
        for (int row = 0; row < size; row++) {
            count += source.length(rows[row]);
            offsets[row + 1] = (int) count;
        }
        if (gathered.length < count) {
            beforeGrowth(count * Long.BYTES, (count - gathered.length) * Integer.BYTES);
            checkCount(count);
            gathered = new int[(int) Math.min(count + count / 4, MAX_ELEMENTS)];
        }
        for (int row = 0; row < size; row++) {
            int shift = source.start(rows[row]) - offsets[row];
            for (int element = offsets[row]; element < offsets[row + 1]; element++) {
                gathered[element] = element + shift;
            }
        }
        elements.gather(source.elements(), gathered, (int) count);
    }

    private static void checkCount(long count) {
        if (count > MAX_ELEMENTS) {
            throw new ResourceException("One chunk of a list column would exceed 2^31 elements. Use smaller chunks.");
        }
    }

    @Override
    void watchGrowth(@Nullable GrowthListener listener) {
        super.watchGrowth(listener);
        elements.watchGrowth(listener);
    }

    @Override
    void growValues(int newCapacity) {
        offsets = Arrays.copyOf(offsets, newCapacity + 1);
    }
}
