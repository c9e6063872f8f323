package io.dstream.internal.spill;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.row.RowFormat;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns records back into chunks. */
final class RowPageStream extends BaseDstream {
    private static final int MAX_ROWS = 8192;

    private final int[] positions;
    private final ColumnBuffer[] buffers;
    private final Supplier<SortedRunMerger> start;
    private final int pageBytes;
    private final int maxRows;
    private final RowPage page = new RowPage();
    private int[] cursors = {};
    private @Nullable SortedRunMerger records;

    RowPageStream(Schema schema, int[] positions, Supplier<SortedRunMerger> start, MemoryBudget budget) {
        super(schema);
        this.positions = positions;
        this.start = start;
        this.pageBytes = budget.pageBytes(positions.length);
        this.maxRows = budget.chunkRows(MAX_ROWS);
        this.buffers = new ColumnBuffer[positions.length];
        for (int index = 0; index < positions.length; index++) {
            int position = positions[index];
            buffers[index] = ColumnBuffer.of(
                    position == schema.size()
                            ? Type.INT64
                            : schema.field(position).type());
        }
    }

    @Override
    protected @Nullable Chunk produce() {
        if (records == null) {
            records = start.get();
        }
        if (!records.fill(page, pageBytes, maxRows)) {
            return null;
        }
        skipKeys();
        int width = schema().size();
        Column[] columns = new Column[width + 1];
        for (int index = 0; index < positions.length; index++) {
            RowFormat.read(buffers[index], page.count, page.bytes, cursors);
            columns[positions[index]] = buffers[index].column();
        }
        return Chunk.of(schema(), page.count, Arrays.copyOf(columns, width), (LongColumn) columns[width]);
    }

    private void skipKeys() {
        if (cursors.length < page.count) {
            cursors = new int[page.count + page.count / 4];
        }
        for (int row = 0, record = 0; row < page.count; row++) {
            cursors[row] = record + RowPage.HEADER_BYTES + Long.BYTES * RowPage.keyWords(page.bytes, record);
            record += RowPage.length(page.bytes, record);
        }
    }

    @Override
    protected void rewind() {
        records = null;
    }

    @Override
    protected void release() {
        records = null;
    }
}
