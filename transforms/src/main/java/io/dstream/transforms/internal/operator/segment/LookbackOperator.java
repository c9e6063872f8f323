package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Selection;
import io.dstream.transforms.internal.operator.FallibleOperator;
import io.dstream.transforms.internal.operator.SegmentPositions;
import io.dstream.transforms.step.Projection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The stream of a {@link LookbackStep}. */
final class LookbackOperator extends FallibleOperator {
    private final List<LookbackColumn> lookbacks;
    private final Projection output;
    private final int highestOrder;
    private final SegmentPositions depths = new SegmentPositions();
    private final Selection deepEnough = new Selection();
    private final ChunkBuffer kept;

    LookbackOperator(Dstream input, List<LookbackColumn> lookbacks, Projection output, BitSet wanted) {
        super(input, output.schema());
        this.lookbacks = lookbacks;
        this.output = output;
        this.highestOrder =
                lookbacks.stream().mapToInt(lookback -> lookback.order).max().orElseThrow();
        this.kept = new ChunkBuffer(schema(), wanted);
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        long[] before = depths.of(chunk);
        List<Column> results = new ArrayList<>();
        int goodRows = chunk.size();
        for (LookbackColumn lookback : lookbacks) {
            Column column = chunk.column(lookback.position);
            int overflow = lookback.apply(column, before, results);
            if (overflow < goodRows) {
                goodRows = overflow;
                failForOverflow(overflow, column, lookback.results.get(0));
            }
        }
        select(before, goodRows);
        return kept.filter(output.apply(chunk, results.toArray(Column[]::new)), deepEnough);
    }

    private void select(long[] before, int count) {
        deepEnough.clear();
        for (int row = 0; row < count; row++) {
            if (before[row] >= highestOrder) {
                deepEnough.add(row);
            }
        }
    }

    private void failForOverflow(int row, Column column, Field result) {
        String advice = column.type().isInteger() ? " Cast to decimal(38,0) first, which keeps every digit." : "";
        failAt(
                row,
                result.name(),
                "the difference at " + column.text(row) + " overflows " + result.type() + "." + advice);
    }

    @Override
    protected void forget() {
        super.forget();
        depths.forget();
    }
}
