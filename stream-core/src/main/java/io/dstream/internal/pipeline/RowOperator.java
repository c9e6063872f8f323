package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.Schema;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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

    private static final class FunctionLane implements Lane {
        private final UnaryOperator<Chunk> function;
        private @Nullable Chunk result;

        FunctionLane(UnaryOperator<Chunk> function) {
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
}
