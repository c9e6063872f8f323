package io.dstream;

/** A column of lists: the elements of all its rows as one column, and where each row starts in that. */
public final class ListColumn extends Column {
    private static final int[] NO_ROWS = {0};

    private final Column elements;

    /** One for each row and one more. Those of a slice do not start at 0. */
    int[] offsets = NO_ROWS;

    ListColumn(Type type, Column elements) {
        super(type);
        this.elements = elements;
    }

    /** Returns the elements of these rows and of no others, in order. A null list has none. */
    public Column elements() {
        return elements;
    }

    /** Returns where a row starts in {@link #elements}, which is where the row before ends. The row may be the size. */
    public int start(int row) {
        return offsets[offset + row] - offsets[offset];
    }

    /** Returns where a row ends in {@link #elements}. */
    public int end(int row) {
        return start(row + 1);
    }

    /** Returns the number of elements in a row, which is 0 for a null. */
    public int length(int row) {
        return offsets[offset + row + 1] - offsets[offset + row];
    }

    /** Returns a view of the elements of one row. */
    public Column get(int row) {
        return elements.slice(start(row), end(row));
    }

    /** Returns a view of lists of the same lengths that hold as many other elements. */
    public ListColumn withElements(Column others) {
        if (others.size != elements.size) {
            throw new IllegalArgumentException(others.size + " elements cannot stand for " + elements.size + ".");
        }
        ListColumn view = new ListColumn(Type.listOf(others.type()), others);
        view.offsets = offsets;
        view.offset = offset;
        view.size = size;
        view.nulls = nulls;
        return view;
    }

    @Override
    public ListColumn asLists() {
        return this;
    }

    @Override
    public long byteSize(int from, int to) {
        return super.byteSize(from, to) + elements.byteSize(start(from), start(to));
    }

    @Override
    boolean sameValue(int row, Column other, int otherRow) {
        ListColumn lists = (ListColumn) other;
        boolean same = length(row) == lists.length(otherRow);
        for (int index = 0; same && index < length(row); index++) {
            same = elements.sameKey(start(row) + index, lists.elements, lists.start(otherRow) + index);
        }
        return same;
    }

    @Override
    ListColumn newView() {
        return new ListColumn(type(), elements.newView());
    }

    @Override
    void pointAt(Column other, int from, int to) {
        ListColumn lists = (ListColumn) other;
        elements.pointAt(lists.elements, lists.start(from), lists.start(to));
        super.pointAt(other, from, to);
        offsets = lists.offsets;
    }
}
