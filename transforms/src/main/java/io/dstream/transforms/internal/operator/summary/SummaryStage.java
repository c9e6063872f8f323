package io.dstream.transforms.internal.operator.summary;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stage that gives one small table about its whole input.
 *
 * @param schema the columns of the table
 * @param reads the positions of the input columns that it asks for
 * @param footprint what its work takes
 * @param summarize makes the columns, reading as much of the input as it needs
 */
public record SummaryStage(
        Schema schema, BitSet reads, Footprint footprint, BiFunction<Dstream, Run, Column[]> summarize)
        implements ScanStage {
    SummaryStage(Schema schema, BitSet reads, Function<Dstream, Column[]> summarize) {
        this(schema, reads, Footprint.ofBuffers(0), (rows, run) -> summarize.apply(rows));
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return reads;
    }

    @Override
    public Footprint footprint(BitSet wanted) {
        return footprint;
    }

    @Override
    public Dstream open(Dstream input, Request request) {
        return new Transform(input, schema) {
            private boolean given;

            @Override
            protected @Nullable Chunk produce() {
                if (given) {
                    return null;
                }
                given = true;
                return Chunk.of(schema(), summarize.apply(input, request.run()));
            }

            @Override
            protected void forget() {
                given = false;
            }
        };
    }
}
