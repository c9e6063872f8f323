package io.dstream;

import io.dstream.internal.text.Words;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The memory behind a chunk, filled from other chunks. Segment numbers travel with their rows. */
public final class ChunkBuffer {
    private final Schema schema;
    private final BitSet kept;
    private final @Nullable ColumnBuffer[] buffers;
    private int size;

    /** Creates an empty buffer that takes whichever columns are present. */
    public ChunkBuffer(Schema schema) {
        this(schema, Request.allColumns(schema));
    }

    /** Creates an empty buffer that leaves out the columns that are not wanted. */
    public ChunkBuffer(Schema schema, BitSet wanted) {
        this.schema = schema;
        this.kept = (BitSet) wanted.clone();
        this.kept.set(schema.size());
        this.buffers = new ColumnBuffer[schema.size() + 1];
    }

    /** Returns the number of rows. */
    public int size() {
        return size;
    }

    /** Removes all rows. */
    public void clear() {
        for (ColumnBuffer buffer : buffers) {
            if (buffer != null) {
                buffer.clear();
            }
        }
        size = 0;
    }

    /** Appends a copy of the rows of a chunk from {@code from} up to {@code to}. */
    public void append(Chunk chunk, int from, int to) {
        @Nullable Column[] columns = chunk.allColumns();
        for (int position = kept.nextSetBit(0); position >= 0; position = kept.nextSetBit(position + 1)) {
            Column column = columns[position];
            if (column != null) {
                buffer(position, column).append(column, from, to);
            }
        }
        size += to - from;
    }

    /** Returns the selected rows of a chunk, which is that chunk if they are all of it. Valid as long as it is. */
    public Chunk filter(Chunk chunk, Selection rows) {
        return rows.size() == chunk.size() ? chunk : gather(chunk, rows.array(), rows.size());
    }

    /** Returns the rows of a chunk that the start of an array lists, in any order. Valid as long as that chunk is. */
    public Chunk gather(Chunk chunk, int[] rows, int count) {
        @Nullable Column[] columns = chunk.allColumns();
        for (int position = kept.nextSetBit(0); position >= 0; position = kept.nextSetBit(position + 1)) {
            Column column = columns[position];
            if (column != null) {
                buffer(position, column).gather(column, rows, count);
            } else if (buffers[position] != null) {
                buffers[position].clear();
            }
        }
        size = count;
        return chunk();
    }

    /**
     * Returns a view of the rows, valid until the buffer is next changed. A column that nothing reads may come with some rows only,
     * and is then absent.
     */
    public Chunk chunk() {
        @Nullable Column[] columns = new Column[buffers.length];
        for (int position = 0; position < buffers.length; position++) {
            ColumnBuffer buffer = buffers[position];
            columns[position] = buffer == null || buffer.size() != size ? null : buffer.column();
        }
        return new Chunk(schema, columns, size);
    }

    /** Gives an unused column room for some rows, whose {@link Column#byteSize} is at most so much. */
    void reserve(int position, int rows, long bytes) {
        ColumnBuffer buffer = ColumnBuffer.of(schema.field(position).type());
        buffer.startOver(rows);
        buffer.clear();
        if (buffer instanceof StringColumnBuffer text) {
            long ofRanges = (long) rows * 2 * Integer.BYTES;
            text.reserve(bytes - ofRanges + Words.COPY_ROOM);
        }
        buffers[position] = buffer;
    }

    private ColumnBuffer buffer(int position, Column like) {
        ColumnBuffer buffer = buffers[position];
        if (buffer == null) {
            buffer = ColumnBuffer.of(like.type());
            buffers[position] = buffer;
        }
        return buffer;
    }
}
