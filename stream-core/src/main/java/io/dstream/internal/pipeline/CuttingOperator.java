package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.Schema;

/** Passes each chunk on in pieces, where a rule finds it too long. */
public record CuttingOperator(Schema schema, Rule rule) implements MorselOperator {
    /** Says where a piece ends. Any thread may ask. */
    public interface Rule {
        /** Returns how many rows from a given one make a piece, which is at least one. */
        int rows(Chunk chunk, int from);
    }

    @Override
    public boolean reusesLanes() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new CuttingLane();
    }

    private final class CuttingLane implements Lane {
        private Chunk chunk = Chunk.of(Schema.of());
        private int position;

        @Override
        public void prepare(Chunk rows) {
            chunk = rows;
            position = 0;
        }

        @Override
        public Chunk output() {
            int from = position;
            position += rule.rows(chunk, from);
            return position - from == chunk.size() ? chunk : chunk.slice(from, position);
        }

        @Override
        public boolean hasMore() {
            return position < chunk.size();
        }
    }
}
