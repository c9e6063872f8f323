package io.dstream;

import io.dstream.internal.frame.FramePages;
import io.dstream.internal.pipeline.ChunkSizes;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.text.PrintedTable;
import java.lang.ref.WeakReference;
import java.util.AbstractList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A table in memory, whose values never change. Make one with {@link #builder} or {@link Source#memCopy}.
 *
 * <p>As a {@link Source}, and through {@link #chunks}, {@link #rows} and {@link #column}, any number of threads may use
 * it. It is also a {@link Dstream}: that one cursor is for one thread, and affects nothing else.
 */
public final class DataFrame implements Source, Dstream {
    /** Together they stay under the 1,000 characters that jshell shows of a value. */
    private static final int SHOWN_ROWS = 8;

    private static final int SHOWN_WIDTH = 80;

    private final Schema schema;
    private final FramePages pages;
    private final long rows;
    private final int chunkSize;
    private @Nullable Dstream cursor;

    /** The whole columns that were last given, since a loop may ask for one again for each of its rows. */
    private final Map<String, WeakReference<Column>> wholeColumns = new ConcurrentHashMap<>();

    DataFrame(Schema schema, FramePages pages, int chunkSize) {
        this.schema = schema;
        this.pages = pages;
        this.rows = pages.rows();
        this.chunkSize = chunkSize;
    }

    /** Starts a frame made of arrays. */
    public static FrameBuilder builder() {
        return new FrameBuilder();
    }

    /** Returns the same rows, to be walked in chunks of another size. */
    public DataFrame chunkSize(int rowsPerChunk) {
        return new DataFrame(schema, pages, ChunkSizes.requirePositive(rowsPerChunk));
    }

    @Override
    public int chunkSize() {
        return chunkSize;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long numObs() {
        return rows;
    }

    /** Returns the bytes that the values take. */
    public long byteSize() {
        return pages.byteSize();
    }

    /** Returns a whole column, or throws if its values at full width take more than half of the heap, or than is left of it. */
    public Column column(String name) {
        int position = schema.position(name);
        WeakReference<Column> earlier = wholeColumns.get(name);
        Column column = earlier == null ? null : earlier.get();
        if (column == null) {
            BitSet wanted = new BitSet();
            wanted.set(position);
            column = pages.read(0, rows, wanted).column(position);
            wholeColumns.put(name, new WeakReference<>(column));
        }
        return column;
    }

    /** Returns the rows from {@code from} up to {@code to}, as a chunk that stays valid, with the limit of {@link #column}. */
    public Chunk rows(long from, long to) {
        Objects.checkFromToIndex(from, to, rows);
        return pages.read(from, to, Request.allColumns(schema));
    }

    /** Returns the chunks that a cursor would give, each made when asked for and valid for good. */
    public List<Chunk> chunks() {
        long[] starts = chunkStarts();
        return new AbstractList<>() {
            @Override
            public Chunk get(int index) {
                return rows(starts[index], index + 1 < starts.length ? starts[index + 1] : rows);
            }

            @Override
            public int size() {
                return starts.length;
            }
        };
    }

    private long[] chunkStarts() {
        if (!schema.isSegmented()) {
            int step = Cursor.rowsPerChunk(chunkSize, schema);
            return LongStream.iterate(0, start -> start < rows, start -> start + step)
                    .toArray();
        }
        return pages.segmentStarts();
    }

    @Override
    public long estimatedRows(Run run) {
        return numObs();
    }

    @Override
    public Dstream scan(Request request) {
        return MorselScan.of(pages.scan(chunkSize, request), request.run());
    }

    @Override
    public boolean next() {
        return cursor().next();
    }

    @Override
    public Chunk chunk() {
        return cursor().chunk();
    }

    @Override
    public void reset() {
        close();
    }

    /** Drops the frame's own cursor. The frame stays usable. */
    @Override
    public void close() {
        if (cursor != null) {
            cursor.close();
            cursor = null;
        }
    }

    private Dstream cursor() {
        if (cursor == null) {
            cursor = open();
        }
        return cursor;
    }

    /** Returns the first rows in aligned columns, for people. It starts with a line end, to stay aligned after a prompt. */
    @Override
    public String toString() {
        PrintedTable table = new PrintedTable(schema, SHOWN_ROWS);
        for (long row = 0; row < Math.min(rows, SHOWN_ROWS); row++) {
            table.add(rows(row, row + 1));
        }
        return "\n" + table.text(rows, SHOWN_WIDTH);
    }
}
