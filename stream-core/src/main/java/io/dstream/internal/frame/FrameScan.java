package io.dstream.internal.frame;

import io.dstream.Chunk;
import io.dstream.ColumnBuffer;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.codec.TextCoder;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.pipeline.MorselSource;
import java.util.Arrays;
import java.util.List;

/** The rows of a frame as morsels. */
final class FrameScan implements MorselSource {
    private final Schema schema;
    private final List<FramePage> pages;
    private final long rows;
    private final int maxRows;
    private final Request request;
    private int pageIndex;
    private int position;

    FrameScan(Schema schema, List<FramePage> pages, long rows, int maxRows, Request request) {
        this.schema = schema;
        this.pages = pages;
        this.rows = rows;
        this.maxRows = maxRows;
        this.request = request;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int lanes() {
        return MemoryBudget.of(request.run()).ringSlots(request.columns().cardinality());
    }

    @Override
    public boolean isCheap() {
        return true;
    }

    @Override
    public Reader newReader() {
        return new PageReader();
    }

    @Override
    public void rewind() {
        pageIndex = 0;
        position = 0;
    }

    @Override
    public long numObs() {
        return rows;
    }

    private final class PageReader implements Reader {
        private final ColumnBuffer[] buffers = new ColumnBuffer[schema.size()];
        private final TextCoder coder = new TextCoder();
        private int page;
        private int from;
        private int to;

        PageReader() {
            Arrays.setAll(
                    buffers, column -> ColumnBuffer.of(schema.field(column).type()));
        }

        @Override
        public boolean claim() {
            if (pageIndex == pages.size()) {
                return false;
            }
            int size = pages.get(pageIndex).size();
            page = pageIndex;
            from = position;
            to = from + Math.min(maxRows, size - from);
            position = to == size ? 0 : to;
            pageIndex += to == size ? 1 : 0;
            return true;
        }

        @Override
        public Chunk output() {
            return pages.get(page).read(from, to, request.columns(), column -> buffers[column], coder);
        }
    }
}
