package io.dstream.internal.frame;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.ColumnBuffer;
import io.dstream.Schema;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scan of a frame. */
public final class FrameScan extends BaseDstream {
    private final List<FramePage> pages;
    private final long rows;
    private final int maxRows;
    private final BitSet wanted;
    private final ColumnBuffer[] buffers;
    private int pageIndex;
    private int position;

    public FrameScan(Schema schema, List<FramePage> pages, long rows, int maxRows, BitSet wanted) {
        super(schema);
        this.pages = pages;
        this.rows = rows;
        this.maxRows = maxRows;
        this.wanted = wanted;
        this.buffers = schema.fields().stream()
                .map(field -> ColumnBuffer.of(field.type()))
                .toArray(ColumnBuffer[]::new);
    }

    @Override
    protected @Nullable Chunk produce() {
        if (pageIndex == pages.size()) {
            return null;
        }
        FramePage page = pages.get(pageIndex);
        int from = position;
        int to = from + Math.min(maxRows, page.size() - from);
        position = to == page.size() ? 0 : to;
        pageIndex += to == page.size() ? 1 : 0;
        return page.read(from, to, wanted, column -> buffers[column]);
    }

    @Override
    protected void rewind() {
        pageIndex = 0;
        position = 0;
    }

    @Override
    public long numObs() {
        return rows;
    }
}
