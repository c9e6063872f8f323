package io.dstream;

import io.dstream.internal.GrowthListener;
import org.jspecify.annotations.Nullable;

/**
 * The memory behind a {@link RecordColumn}. Fill it a row at a time, by appending to every {@link #field} and then
 * calling {@link #finishRow}; or all at once, by filling the fields in any way and calling {@link #resize}.
 */
public final class RecordColumnBuffer extends ColumnBuffer {
    private final ColumnBuffer[] fields;

    /** Creates an empty buffer for a record type. */
    public RecordColumnBuffer(Type type) {
        super(type);
        fields = new ColumnBuffer[type.fields().size()];
        for (int position = 0; position < fields.length; position++) {
            fields[position] = ColumnBuffer.of(type.fields().get(position).type());
        }
    }

    /** Returns the buffer of the field at a position, which is always the same one. It has a row for a null too. */
    public ColumnBuffer field(int position) {
        return fields[position];
    }

    /** Appends the record of the values that were last appended to the fields. */
    public void finishRow() {
        extend(1);
    }

    /** Replaces the rows by as many that are not null, leaving the fields alone. */
    public void resize(int rows) {
        removeRows();
        extend(rows);
    }

    /** Appends a null, here and to every field. */
    @Override
    public void appendNull() {
        super.appendNull();
        for (ColumnBuffer field : fields) {
            field.appendNull();
        }
    }

    @Override
    public void clear() {
        super.clear();
        for (ColumnBuffer field : fields) {
            field.clear();
        }
    }

    @Override
    public RecordColumn column() {
        Column[] columns = new Column[fields.length];
        RecordColumn view = describe(new RecordColumn(type(), columns));
        for (int position = 0; position < fields.length; position++) {
            if (fields[position].size != size) {
                throw new IllegalStateException("A field has " + fields[position].size + " rows of " + size + ".");
            }
            fields[position].addNullsOf(view);
            columns[position] = fields[position].column();
        }
        return view;
    }

    @Override
    void copyValues(Column column, int from, int to, int first) {
        for (int position = 0; position < fields.length; position++) {
            fields[position].append(((RecordColumn) column).field(position), from, to);
        }
    }

    @Override
    void gatherValues(Column column, int[] rows) {
        for (int position = 0; position < fields.length; position++) {
            fields[position].gather(((RecordColumn) column).field(position), rows, size);
        }
    }

    @Override
    void watchGrowth(@Nullable GrowthListener listener) {
        for (ColumnBuffer field : fields) {
            field.watchGrowth(listener);
        }
    }

    @Override
    void growValues(int newCapacity) {
        // The fields grow as they are filled.
    }
}
