package io.dstream;

import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a stream, as a column for each field of its schema. Read-only, and valid until the stream moves on.
 *
 * <p>In a scan, a column that no later step needs may be absent; user code always sees them all.
 */
public final class Chunk {
    Schema schema;

    /** The columns, followed by the segment numbers. */
    final @Nullable Column[] columns;

    int size;

    /** What fills in the absent columns of a chunk in user code, and settles their types, when they are first asked for. */
    @Nullable
    OnDemandCursor supplier;

    /** Where the columns that a lambda asks for are noted. */
    @Nullable
    BitSet reads;

    Chunk(Schema schema, @Nullable Column[] columnsAndSegments, int size) {
        this.schema = schema;
        this.columns = columnsAndSegments;
        this.size = size;
    }

    /** Returns a chunk of an unsegmented schema, made of one or more columns of equal size. */
    public static Chunk of(Schema schema, Column... columns) {
        return of(schema, columns.length == 0 ? 0 : columns[0].size(), columns, null);
    }

    /**
     * Returns a chunk whose columns may be absent.
     *
     * @param segments the segment of each row as a number that never falls, if and only if the schema is segmented
     */
    public static Chunk of(Schema schema, int size, @Nullable Column[] columns, @Nullable LongColumn segments) {
        if (columns.length != schema.size() || schema.isSegmented() != (segments != null)) {
            throw new PlanException("The columns and segment numbers of a chunk do not match " + schema + ".");
        }
        @Nullable Column[] all = new Column[columns.length + 1];
        for (int position = 0; position < columns.length; position++) {
            Column column = columns[position];
            Field field = schema.field(position);
            if (column != null && (column.size() != size || !column.type().equals(field.type()))) {
                throw new PlanException(Diagnostic.of("Column " + Messages.quote(field.name()) + " has "
                                + Messages.count(column.size(), "row") + " of " + column.type() + ", but needs " + size
                                + " of " + field.type() + ".")
                        .inColumn(field.name()));
            }
            all[position] = column;
        }
        all[columns.length] = segments;
        return new Chunk(schema, all, size);
    }

    /** Returns a chunk with no rows. */
    public static Chunk empty(Schema schema) {
        Column[] columns =
                schema.fields().stream().map(field -> Column.of(field.type())).toArray(Column[]::new);
        return of(schema, 0, columns, schema.isSegmented() ? new LongColumn(Type.INT64) : null);
    }

    /** Returns the schema. */
    public Schema schema() {
        return supplier == null ? schema : supplier.schema();
    }

    /** Returns the number of rows. */
    public int size() {
        return size;
    }

    /** Returns a column by name. */
    public Column get(String name) {
        return column(schema.position(name));
    }

    /** Returns a column by position, from 0. */
    public Column column(int position) {
        Column column = columns[Objects.checkIndex(position, schema.size())];
        if (reads != null) {
            reads.set(position);
        }
        return column == null ? absentColumn(position) : column;
    }

    private Column absentColumn(int position) {
        if (supplier == null) {
            throw new IllegalStateException("The scan did not ask for the column " + schema.field(position) + ".");
        }
        supplier.supply(position);
        return Objects.requireNonNull(columns[position]);
    }

    /** Returns {@link #columns} with all that can be supplied. */
    @Nullable
    Column[] allColumns() {
        if (supplier != null) {
            supplier.supplyAll();
        }
        return columns;
    }

    /** Tells whether the column at a position is present. */
    public boolean has(int position) {
        return columns[position] != null || supplier != null;
    }

    /** Returns, on a segmented stream, a number for each row that changes exactly where a segment starts. */
    public LongColumn segments() {
        if (columns[schema.size()] instanceof LongColumn segments) {
            return segments;
        }
        throw new IllegalStateException("The stream is not segmented.");
    }

    /** Returns the row after the last one of this chunk that is in the same segment as the given row. */
    public int segmentEnd(int row) {
        if (!schema.isSegmented()) {
            return size;
        }
        LongColumn segments = segments();
        long segment = segments.raw(row);
        int end = row + 1;
        while (end < size && segments.raw(end) == segment) {
            end++;
        }
        return end;
    }

    /** Returns the same rows with other columns, keeping their segments if the new schema is segmented. */
    public Chunk with(Schema newSchema, Column... newColumns) {
        return of(newSchema, size, newColumns, newSchema.isSegmented() ? segments() : null);
    }

    /** Returns the columns in a new array, with null for those that are absent. */
    public @Nullable Column[] columns() {
        @Nullable Column[] copy = new Column[schema.size()];
        System.arraycopy(allColumns(), 0, copy, 0, copy.length);
        return copy;
    }

    /** Returns a view of the rows from {@code from} up to {@code to}. */
    public Chunk slice(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        @Nullable Column[] views = allColumns().clone();
        for (int position = 0; position < views.length; position++) {
            Column column = views[position];
            views[position] = column == null ? null : column.slice(from, to);
        }
        return new Chunk(schema, views, to - from);
    }

    /** Returns a chunk that owns its values, and so stays valid when the stream moves on. */
    public Chunk copy() {
        allColumns();
        ChunkBuffer buffer = new ChunkBuffer(schema);
        buffer.append(this, 0, size);
        return buffer.chunk();
    }

    /** Returns the bytes of memory that the rows from {@code from} up to {@code to} take in a buffer. */
    public long byteSize(int from, int to) {
        long bytes = 0;
        for (Column column : allColumns()) {
            bytes += column == null ? 0 : column.byteSize(from, to);
        }
        return bytes;
    }

    @Override
    public String toString() {
        return Messages.count(size, "row") + " of " + schema();
    }

    void takeAbsentColumnsFrom(Chunk sameRows) {
        for (int position = 0; position < columns.length; position++) {
            if (columns[position] == null) {
                columns[position] = sameRows.columns[position];
            }
        }
    }
}
