package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.transforms.internal.operator.SegmentPositions;

/** Runs a {@link SizeChunkStep}. A segment's number is that of its first row, which needs no count of the segments before. */
final class SizeChunkOperator implements MorselOperator {
    private final Schema schema;
    private final int mostRows;
    private final OpenSegment open = new OpenSegment();
    private long rows;

    SizeChunkOperator(Schema schema, int mostRows) {
        this.schema = schema;
        this.mostRows = mostRows;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int turns() {
        return 1;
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
        private final SegmentPositions positions = new SegmentPositions();
        private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);
        private Chunk chunk = Chunk.of(Schema.of());
        private long[] depths = {};
        private long firstRow;
        private long firstDepth;

        @Override
        public void prepare(Chunk input) {
            chunk = input;
            positions.forget();
            depths = positions.of(input);
        }

        @Override
        public void takeTurn(int turn) {
            firstDepth = open.pass(chunk, depths);
            firstRow = rows;
            rows += chunk.size();
        }

        @Override
        public Chunk output() {
            long[] out = numbers.resize(chunk.size());
            long start = firstRow - firstDepth % mostRows;
            for (int row = 0; row < chunk.size(); row++) {
                if (firstRow + row - start == mostRows || (row > 0 && depths[row] == 0)) {
                    start = firstRow + row;
                }
                out[row] = start + 1;
            }
            return Chunk.of(schema, chunk.size(), chunk.columns(), numbers.column());
        }
    }
}
