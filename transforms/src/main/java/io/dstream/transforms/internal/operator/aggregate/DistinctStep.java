package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Keeps the first row with each key in the whole stream, or all the others.
 *
 * @param keys the columns that make the key; none stands for all
 * @param keepsFirst whether this is {@code distinct} rather than {@code duplicates}
 */
public record DistinctStep(List<String> keys, boolean keepsFirst) implements Step {
    public DistinctStep {
        keys = List.copyOf(keys);
    }

    @Override
    public Stage plan(Schema input) {
        int[] positions =
                keys.isEmpty() ? IntStream.range(0, input.size()).toArray() : ColumnNames.positions(input, keys);
        // It has two sorts if it spills.
        Function<BitSet, Footprint> footprint = wanted -> Footprint.ofBuffers(
                2 * SortOperator.buffers(ColumnNames.union(wanted, positions).cardinality()));
        return ScanStage.of(input, wanted -> ColumnNames.union(wanted, positions), footprint, (rows, request) -> {
            Dstream marked = new MarkDistinctOperator(
                    rows, positions, ColumnNames.union(request.columns(), positions), request.run());
            return filter(marked, input, request);
        });
    }

    private Dstream filter(Dstream marked, Schema output, Request request) {
        Selection rows = new Selection();
        ChunkBuffer kept = new ChunkBuffer(output, request.columns());
        long wantedMark = keepsFirst ? 1 : 0;
        return new Transform(marked, output) {
            @Override
            protected Chunk apply(Chunk chunk) {
                LongColumn marks = MarkDistinctOperator.marks(chunk);
                rows.selectAll(chunk.size());
                rows.keepIf(row -> marks.raw(row) == wantedMark);
                return kept.filter(chunk.with(output, Arrays.copyOf(chunk.columns(), output.size())), rows);
            }
        };
    }

    @Override
    public String describe() {
        return ((keepsFirst ? "distinct " : "duplicates ") + String.join(", ", keys)).strip();
    }
}
