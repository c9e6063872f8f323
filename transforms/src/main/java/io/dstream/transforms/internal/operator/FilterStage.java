package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.ValueRange;
import io.dstream.transforms.internal.function.bind.ConditionRanges;
import io.dstream.transforms.step.RowStage;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A stage that drops rows, each for its own sake.
 *
 * @param schema the columns, which it leaves alone
 * @param tested the positions of the columns that decide
 * @param newTest makes, for each thread, the test that narrows the selection of all rows of a chunk
 * @param ranges where the values of the rows that it keeps lie; absent unless the test can never fail
 */
public record FilterStage(
        Schema schema,
        BitSet tested,
        Supplier<BiConsumer<Chunk, Selection>> newTest,
        Optional<Map<Integer, ValueRange>> ranges)
        implements RowStage {
    @Override
    public BitSet needs(BitSet wanted) {
        BitSet needed = (BitSet) wanted.clone();
        needed.or(tested);
        return needed;
    }

    /** Returns one filter for this and the next, which then also sees the rows that this one drops, so it must never fail. */
    public FilterStage and(FilterStage next) {
        Supplier<BiConsumer<Chunk, Selection>> both = () -> newTest.get().andThen(next.newTest.get());
        Map<Integer, ValueRange> all = new HashMap<>(next.ranges.orElseThrow());
        ConditionRanges.narrow(all, ranges.orElse(Map.of()));
        return new FilterStage(
                schema, needs(next.tested), both, ranges.isPresent() ? Optional.of(all) : Optional.empty());
    }

    @Override
    public UnaryOperator<Chunk> newFunction(BitSet wanted) {
        BiConsumer<Chunk, Selection> test = newTest.get();
        Selection rows = new Selection();
        ChunkBuffer kept = new ChunkBuffer(schema, wanted);
        return chunk -> {
            rows.selectAll(chunk.size());
            test.accept(chunk, rows);
            return kept.filter(chunk, rows);
        };
    }
}
