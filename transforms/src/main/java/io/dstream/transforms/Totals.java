package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.transforms.eval.Aggregation;
import io.dstream.transforms.eval.Runs;
import java.util.List;

/** Computes aggregates over all the chunks that it is given, whatever their segments. */
final class Totals {
    private final Aggregation aggregation;
    private final Runs wholeChunk = new Runs();

    Totals(List<Assignment> aggregates, Schema input) {
        aggregation = new Aggregation(List.of(), aggregates, input);
    }

    void add(Chunk chunk) {
        wholeChunk.clear();
        wholeChunk.add(chunk.size(), 0);
        aggregation.add(aggregation.arguments(chunk), wholeChunk);
    }

    /** Returns one row, with a column for each aggregate. */
    Chunk results() {
        return aggregation.results(Chunk.of(Schema.of(), 1, new Column[0], null));
    }
}
