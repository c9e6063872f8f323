package io.dstream.transforms.internal.operator.segment;

import io.dstream.Schema;
import io.dstream.internal.pipeline.ChunkSizes;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;

/** Cuts each segment, or the whole stream if it has none, into segments of at most some rows. */
public record SizeChunkStep(int rows) implements Step {
    public SizeChunkStep {
        ChunkSizes.requirePositive(rows);
    }

    @Override
    public Stage plan(Schema input) {
        Schema schema = input.segmentedBy(input.segmentKeys());
        return ScanStage.of(
                schema,
                wanted -> wanted,
                (stream, request) -> MorselScan.append(stream, new SizeChunkOperator(schema, rows), request.run()));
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
}
