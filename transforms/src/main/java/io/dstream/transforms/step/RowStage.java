package io.dstream.transforms.step;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import java.util.BitSet;
import java.util.function.UnaryOperator;

/** A stage that treats each row alone, so that chunks may pass through it on any thread and in any order. */
public interface RowStage extends ScanStage {
    /**
     * Returns the stage as a function with buffers of its own. It keeps nothing from one chunk to the next, and reports
     * a bad row by a {@code RowException} that counts from the start of the chunk.
     */
    UnaryOperator<Chunk> newFunction(BitSet wanted);

    @Override
    default Dstream open(Dstream input, Request request) {
        return MorselScan.append(input, new RowOperator(schema(), () -> newFunction(request.columns())), request.run());
    }
}
