package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.Schema;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * An operator that treats each row alone.
 *
 * @param newFunction makes the function of a lane, with buffers of its own
 */
public record RowOperator(Schema schema, Supplier<UnaryOperator<Chunk>> newFunction) implements MorselOperator {
    @Override
    public boolean reusesLanes() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new FunctionLane(newFunction.get());
    }
}
