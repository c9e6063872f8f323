package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;

/** Keeps the rows that user code selects. */
record LambdaFilterStep(ChunkFilter filter) implements Step {
    @Override
    public Stage plan(Schema input) {
        return Stage.of(input, LambdaFilterOperator::new);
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

        LambdaFilterOperator(Dstream input) {
            super(input, input.schema());
        }

        @Override
        void visit(Chunk chunk) {
            rows.selectAll(chunk.size());
            filter.narrow(chunk, rows);
            int index = 0;
            while (index < rows.size()) {
                int from = rows.get(index++);
                int to = from + 1;
                for (; index < rows.size() && rows.get(index) == to; index++) {
                    to++;
                }
                keep(chunk, from, to);
            }
        }
    }
}
