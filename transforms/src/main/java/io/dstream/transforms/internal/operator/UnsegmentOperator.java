package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.transforms.step.Transform;

/** A stream without its segments. */
public final class UnsegmentOperator extends Transform {
    /** Wraps a stream, which need not have any. */
    public UnsegmentOperator(Dstream input) {
        super(input, Schema.of(input.schema().fields()));
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        return chunk.with(schema(), chunk.columns());
    }
}
