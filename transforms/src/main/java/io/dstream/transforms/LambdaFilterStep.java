package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.BitSet;

/** Keeps the rows that user code selects. */
record LambdaFilterStep(ChunkFilter filter) implements Step {
    @Override
    public Stage plan(Schema input) {
        return new Stage() {
            @Override
            public Schema schema() {
                return input;
            }

            @Override
            public Dstream open(Dstream rows, Request request) {
                return new LambdaFilterOperator(rows, request.columns());
            }
        };
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return true;
    }

    @Override
    public String describe() {
        return "filter by a lambda";
    }

    private final class LambdaFilterOperator extends UserCodeOperator {
        private final Selection rows = new Selection();

        LambdaFilterOperator(Dstream input, BitSet wanted) {
            super(input, input.schema(), wanted);
        }

        @Override
        void visit(Chunk chunk) {
            rows.selectAll(chunk.size());
            filter.narrow(chunk, rows);
            keep(chunk, rows);
        }
    }
}
