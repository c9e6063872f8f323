package io.dstream.internal.sort;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.spill.RowPageDecoder;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last merge of a sort, which gives its rows. */
final class MergeToRows extends RangeMerge {
    private final BitSet columns;
    private final int maxRows;

    MergeToRows(Schema schema, BitSet columns, List<SortedRun> runs, MergeSizes sizes, int bufferBytes, Run run) {
        super(schema, runs, sizes, bufferBytes, run);
        this.columns = columns;
        this.maxRows = MemoryBudget.of(run).chunkRows(Integer.MAX_VALUE);
    }

    @Override
    public Reader newReader() {
        return new Decoding();
    }

    private final class Decoding extends RangeReader {
        private RowPageDecoder decoder = new RowPageDecoder(schema(), columns);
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
                sort();
            }
            given += Math.min(sorter.size() - from, maxRows);
            return given == from ? null : decoder.decode(page.bytes, sorter.records(), from, given);
        }

        @Override
        public boolean hasMore() {
            return given < sorter.size();
        }

        @Override
        void dropBuffers() {
            decoder = new RowPageDecoder(schema(), columns);
        }
    }
}
