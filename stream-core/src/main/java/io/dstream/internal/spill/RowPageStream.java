package io.dstream.internal.spill;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.internal.exec.MemoryBudget;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of some records, which it asks for anew on each pass. */
final class RowPageStream extends BaseDstream {
    private static final int MAX_ROWS = 8192;

    private final RowPageDecoder decoder;
    private final Supplier<RowPageCursor> start;
    private final int pageBytes;
    private final int maxRows;

    /** A copy, since the rows must outlast a change to the records. */
    private final RowPage page = new RowPage();

    private int[] records = {};
    private @Nullable RowPageCursor cursor;

    RowPageStream(RowLayout layout, Supplier<RowPageCursor> start, int pageBytes, MemoryBudget budget) {
        super(layout.schema);
        this.decoder = new RowPageDecoder(layout);
        this.start = start;
        this.pageBytes = pageBytes;
        this.maxRows = budget.chunkRows(MAX_ROWS);
    }

    @Override
    protected @Nullable Chunk produce() {
        if (cursor == null) {
            cursor = start.get();
        }
        if (!cursor.hasRecord()) {
            return null;
        }
        int rows = locateRecords(cursor);
        return decoder.decode(page.bytes, records, 0, rows);
    }

    /** Copies as many of the records at hand as a chunk may have, and returns how many. */
    private int locateRecords(RowPageCursor from) {
        int first = from.record;
        int rows = 0;
        for (; rows < maxRows && from.isWhole(); from.record += RowPage.length(from.bytes, from.record)) {
            if (rows == records.length) {
                records = Arrays.copyOf(records, 2 * rows + 1);
            }
            records[rows++] = from.record - first;
        }
        page.clear();
        page.reserve(from.record - first, pageBytes);
        page.append(from.bytes, first, from.record - first);
        return rows;
    }

    @Override
    protected void rewind() {
        cursor = null;
    }

    @Override
    protected void release() {
        cursor = null;
    }
}
