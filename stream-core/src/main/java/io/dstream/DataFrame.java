package io.dstream;

import io.dstream.internal.codec.TextCoder;
import io.dstream.internal.exec.ChunkBatcher;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.frame.FramePage;
import io.dstream.internal.frame.FrameScan;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.text.PrintedTable;
import io.dstream.spi.Diagnostic;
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
    private static final long HALF_OF_HEAP = Runtime.getRuntime().maxMemory() / 2;

    private final Schema schema;
    private final List<FramePage> pages;
    private final long rows;
    private final int chunkSize;
    private @Nullable Dstream cursor;

    /** The whole columns that were last given, since a loop may ask for one again for each of its rows. */
    private final Map<String, WeakReference<Column>> wholeColumns = new ConcurrentHashMap<>();

    DataFrame(Schema schema, List<FramePage> pages, long rows, int chunkSize) {
        this.schema = schema;
        this.pages = pages;
        this.rows = rows;
        this.chunkSize = chunkSize;
    }

    /** Starts a frame made of arrays. */
    public static FrameBuilder builder() {
        return new FrameBuilder();
    }

    /** Returns the same rows, to be walked in chunks of another size. */
    public DataFrame chunkSize(int rowsPerChunk) {
        return new DataFrame(schema, pages, rows, ChunkBatcher.requireChunkSize(rowsPerChunk));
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
        return pages.stream().mapToLong(FramePage::byteSize).sum();
    }

    /** Returns a whole column, or throws if its values at full width take more than half of the heap, or than is left of it. */
    public Column column(String name) {
        int position = schema.position(name);
        WeakReference<Column> earlier = wholeColumns.get(name);
        Column column = earlier == null ? null : earlier.get();
        if (column == null) {
            BitSet wanted = new BitSet();
            wanted.set(position);
            column = read(0, rows, wanted).column(position);
            wholeColumns.put(name, new WeakReference<>(column));
        }
        return column;
    }

    /** Returns the rows from {@code from} up to {@code to}, as a chunk that stays valid, with the limit of {@link #column}. */
    public Chunk rows(long from, long to) {
        Objects.checkFromToIndex(from, to, rows);
        return read(from, to, Request.allColumns(schema));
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
        LongStream.Builder starts = LongStream.builder();
        long previous = 0;
        for (FramePage page : pages) {
            Chunk chunk = page.read(0, page.size(), new BitSet(), this::newBuffer, new TextCoder());
            for (int row = 0; row < chunk.size(); row = chunk.segmentEnd(row)) {
                long segment = chunk.segments().raw(row);
                if (page.firstRow() + row == 0 || segment != previous) {
                    starts.add(page.firstRow() + row);
                }
                previous = segment;
            }
        }
        return starts.build().toArray();
    }

    private Chunk read(long from, long to, BitSet wanted) {
        if (from == to) {
            return Chunk.empty(schema);
        }
        try {
            return join(from, to, wanted);
        } catch (OutOfMemoryError full) {
            // The frame itself and the rest of the program may leave less than half of the heap.
            throw tooLarge("more than is left of the heap at full width");
        }
    }

    private Chunk join(long from, long to, BitSet wanted) {
        int firstPage = pageOf(from);
        ChunkBuffer joined = new ChunkBuffer(schema);
        List<FramePage> reached = pages.subList(firstPage, pageOf(to - 1) + 1);
        // The pages at both ends are too small to matter.
        if (reached.size() > 2) {
            reserve(joined, reached, to - from, wanted);
        }
        for (int index = firstPage; joined.size() < to - from; index++) {
            FramePage page = pages.get(index);
            int start = (int) Math.max(from - page.firstRow(), 0);
            int end = (int) Math.min(to - page.firstRow(), page.size());
            Chunk part = page.read(start, end, wanted, this::newBuffer, new TextCoder());
            if (part.size() == to - from) {
                return part;
            }
            joined.append(part, 0, part.size());
        }
        return joined.chunk();
    }

    /** A frame that fits may hold far more than fits at full width, and a buffer that grew by copying would take more still. */
    private static void reserve(ChunkBuffer joined, List<FramePage> pages, long rowCount, BitSet wanted) {
        long[] sizes = new long[wanted.length()];
        for (FramePage page : pages) {
            wanted.stream().forEach(position -> sizes[position] += page.widenedSize(position));
        }
        if (LongStream.of(sizes).sum() > HALF_OF_HEAP) {
            throw tooLarge(
                    "more than " + MemoryBudget.describe(HALF_OF_HEAP) + " at full width, which is half of the heap");
        }
        wanted.stream().forEach(position -> joined.reserve(position, Math.toIntExact(rowCount), sizes[position]));
    }

    private static ResourceException tooLarge(String amount) {
        return new ResourceException(Diagnostic.of("These rows of the frame take " + amount
                        + ". Read them a chunk at a time with open(), or raise the heap (-Xmx).")
                .as(ResourceException.Kind.OVER_BUDGET));
    }

    private int pageOf(long row) {
        int low = 0;
        int high = pages.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (pages.get(middle).firstRow() <= row) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private ColumnBuffer newBuffer(int position) {
        return ColumnBuffer.of(schema.field(position).type());
    }

    @Override
    public long estimatedRows(Run run) {
        return numObs();
    }

    @Override
    public Dstream scan(Request request) {
        return MorselScan.of(new FrameScan(schema, pages, rows, chunkSize, request), request.run());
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
