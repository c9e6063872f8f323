package io.dstream;

/** A column of records: a column of the same size for each field. */
public final class RecordColumn extends Column {
    private final Column[] fields;

    RecordColumn(Type type, Column[] fields) {
        super(type);
        this.fields = fields;
    }

    /** Returns the field at a position, from 0. It is null wherever the record is. */
    public Column field(int position) {
        return fields[position];
    }

    /** Returns the field that {@link Type#fieldPosition} finds. */
    public Column field(String name) {
        return fields[type().fieldPosition(name)];
    }

    @Override
    public RecordColumn asRecords() {
        return this;
    }

    @Override
    public long byteSize(int from, int to) {
        long total = (long) to - from;
        for (Column field : fields) {
            total += field.byteSize(from, to);
        }
        return total;
    }

    @Override
    boolean sameValue(int row, Column other, int otherRow) {
        boolean same = true;
        for (int position = 0; same && position < fields.length; position++) {
            same = fields[position].sameKey(row, ((RecordColumn) other).fields[position], otherRow);
        }
        return same;
    }

    @Override
    RecordColumn newView() {
        Column[] views = new Column[fields.length];
        for (int position = 0; position < views.length; position++) {
            views[position] = fields[position].newView();
        }
        return new RecordColumn(type(), views);
    }

    @Override
    void pointAt(Column other, int from, int to) {
        super.pointAt(other, from, to);
        for (int position = 0; position < fields.length; position++) {
            fields[position].pointAt(((RecordColumn) other).fields[position], from, to);
        }
    }
}
