package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.Selection;
import org.jspecify.annotations.Nullable;

/** Keeps the rows that user code selects. */
record LambdaFilter(ChunkFilter filter) implements Step {
    @Override
    public Stage plan(Schema input) {
        return Stage.of(input, rows -> new Filtered(rows, filter));
    }

    @Override
    public String describe() {
        return "filter by a lambda";
    }

    private static final class Filtered extends Transform {
        /** The input comes a segment at a time. Later steps get many at once, as their cost is partly per chunk. */
        private static final int BATCH_BYTES = 1 << 16;

        private final ChunkFilter filter;
        private final Selection rows = new Selection();
        private final ChunkBuffer batch;

        Filtered(Dstream input, ChunkFilter filter) {
            super(input, input.schema());
            this.filter = filter;
            this.batch = new ChunkBuffer(input.schema());
        }

        @Override
        protected @Nullable Chunk produce() {
            batch.clear();
            for (long bytes = 0; bytes < BATCH_BYTES; ) {
                Chunk chunk = nextInput();
                if (chunk == null) {
                    return batch.size() == 0 ? null : batch.chunk();
                }
                rows.selectAll(chunk.size());
                filter.narrow(chunk, rows);
                appendSelectedRuns(chunk);
                bytes += chunk.byteSize(0, chunk.size());
            }
            return batch.chunk();
        }

        private void appendSelectedRuns(Chunk chunk) {
            int index = 0;
            while (index < rows.size()) {
                int from = rows.get(index++);
                int to = from + 1;
                for (; index < rows.size() && rows.get(index) == to; index++) {
                    to++;
                }
                batch.append(chunk, from, to);
            }
        }
    }
}
