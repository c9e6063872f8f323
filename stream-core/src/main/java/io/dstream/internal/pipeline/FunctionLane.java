package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The lane of an operator that takes no turns, and gives one piece for each chunk. */
public final class FunctionLane implements MorselOperator.Lane {
    private final UnaryOperator<Chunk> function;
    private @Nullable Chunk result;

    public FunctionLane(UnaryOperator<Chunk> function) {
        this.function = function;
    }

    @Override
    public void prepare(Chunk rows) {
        result = function.apply(rows);
    }

    @Override
    public @Nullable Chunk output() {
        return result;
    }
}
