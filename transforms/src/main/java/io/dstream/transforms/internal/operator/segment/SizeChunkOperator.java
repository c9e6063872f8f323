package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.transforms.internal.operator.OpenSegment;

/** Runs a {@link SizeChunkStep}. A segment's number is that of its first row, which needs no count of the segments before. */
final class SizeChunkOperator extends BaseOperator {
    private final int mostRows;
    private final OpenSegment open = new OpenSegment();
    private long rows;

    SizeChunkOperator(Schema schema, int mostRows) {
        super(schema, 1);
        this.mostRows = mostRows;
    }

    @Override
    public boolean reusesLanes() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new SizeChunkLane();
    }

    @Override
    public void rewind() {
        open.forget();
        rows = 0;
    }

    private final class SizeChunkLane implements Lane {
        private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);
        private Chunk chunk = Chunk.of(Schema.of());
        private long firstRow;
        private long firstDepth;

        @Override
        public void prepare(Chunk input) {
            chunk = input;
        }

        @Override
        public void takeTurn(int turn) {
            firstDepth = open.pass(chunk);
            firstRow = rows;
            rows += chunk.size();
        }

        @Override
        public Chunk output() {
            long[] out = numbers.resize(chunk.size());
            LongColumn segments = chunk.schema().isSegmented() ? chunk.segments() : null;
            long start = firstRow - firstDepth % mostRows;
            for (int row = 0; row < chunk.size(); row++) {
                boolean startsSegment = segments != null && row > 0 && segments.raw(row) != segments.raw(row - 1);
                if (startsSegment || firstRow + row - start == mostRows) {
                    start = firstRow + row;
                }
                out[row] = start + 1;
            }
            return Chunk.of(schema, chunk.size(), chunk.columns(), numbers.column());
        }
    }
}
