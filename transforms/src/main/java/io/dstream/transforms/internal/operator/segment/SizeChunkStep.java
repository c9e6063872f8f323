package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.ChunkBatcher;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;

/** Cuts each segment, or the whole stream if it has none, into segments of at most some rows. */
public record SizeChunkStep(int rows) implements Step {
    public SizeChunkStep {
        ChunkBatcher.requireChunkSize(rows);
    }

    @Override
    public Stage plan(Schema input) {
        Schema schema = input.segmentedBy(input.segmentKeys());
        return ScanStage.of(schema, wanted -> wanted, (stream, request) -> new SizeChunkOperator(stream, schema));
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return true;
    }

    @Override
    public String describe() {
        return "size-chunk " + rows;
    }

    private final class SizeChunkOperator extends Transform {
        private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);
        private long inputSegment;
        private long segment;
        private int room;

        SizeChunkOperator(Dstream input, Schema schema) {
            super(input, schema);
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            LongColumn earlier = chunk.schema().isSegmented() ? chunk.segments() : null;
            long[] out = numbers.resize(chunk.size());
            for (int row = 0; row < chunk.size(); row++) {
                long around = earlier == null ? 0 : earlier.raw(row);
                if (room == 0 || around != inputSegment) {
                    inputSegment = around;
                    segment++;
                    room = rows;
                }
                room--;
                out[row] = segment;
            }
            return Chunk.of(schema(), chunk.size(), chunk.columns(), numbers.column());
        }

        @Override
        protected void forget() {
            segment = 0;
            room = 0;
        }
    }
}
