package io.dstream.internal.sort;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.spill.RowPageDecoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last merge of a sort, which gives its rows. */
final class MergeToRows extends RangeMerge {
    private final SortedRows rows;
    private final int maxRows;

    MergeToRows(SortedRows rows, Run run) {
        super(rows.layout().schema, List.of(rows.runs()), rows.sizes(), rows.bufferBytes(), run);
        this.rows = rows;
        this.maxRows = MemoryBudget.of(run)
                .chunkRows(sizes.mostRowsDecoded(rows.layout().columnCount()));
    }

    @Override
    public Reader newReader() {
        return new Decoding();
    }

    private final class Decoding extends RangeReader {
        private RowPageDecoder decoder = rows.newDecoder();
        private int[] records = {};
        private int size;
        private int given;

        @Override
        public boolean claim() {
            given = 0;
            return super.claim();
        }

        @Override
        public @Nullable Chunk output() {
            int from = given;
            if (from == 0) {
                PageSorter sorted = sort(0);
                records = sorted.records();
                size = sorted.size();
            }
            given += Math.min(size - from, maxRows);
            return given == from ? null : decoder.decode(page.bytes, records, from, given);
        }

        @Override
        public void deliver() {
            rows.unread().complete(size);
        }

        @Override
        public boolean hasMore() {
            return given < size;
        }

        @Override
        void dropBuffers() {
            decoder = rows.newDecoder();
        }
    }
}
