package io.dstream.transforms.step;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Schema;

/** A stream without its segments. */
public final class Unsegmented extends Transform {
    /** Wraps a stream, which need not have any. */
    public Unsegmented(Dstream input) {
        super(input, Schema.of(input.schema().fields()));
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        return chunk.with(schema(), chunk.columns());
    }
}
