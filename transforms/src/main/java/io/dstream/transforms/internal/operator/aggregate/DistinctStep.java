package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.hint.HintedStep;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps the first or the last row with each key in the whole stream, or all but the first.
 *
 * @param keys the columns that make the key; none stands for all
 */
public record DistinctStep(List<String> keys, Keep keep) implements HintedStep {
    /** The words, hashes and numbers of the keys, their blocks and bits, and the marks. */
    private static final int BUFFERS = 8;

    public enum Keep {
        FIRST,
        LAST,
        REPEATS
    }

    public DistinctStep {
        keys = List.copyOf(keys);
    }

    public boolean keepsFirst() {
        return keep == Keep.FIRST;
    }

    @Override
    public Stage plan(Schema input) {
        return plan(input, PlanHints.NONE);
    }

    @Override
    public Stage plan(Schema input, Run run, PlanHints hints) {
        return plan(input, hints);
    }

    private Stage plan(Schema input, PlanHints hints) {
        int[] positions =
                keys.isEmpty() ? IntStream.range(0, input.size()).toArray() : ColumnNames.positions(input, keys);
        if (keep == Keep.LAST) {
            return new LastRowsStage(input, positions);
        }
        return ScanStage.of(
                input,
                wanted -> ColumnNames.union(wanted, positions),
                wanted -> Footprint.ofBuffers(wanted.cardinality() + 3L * positions.length + BUFFERS),
                (rows, request) -> hints.areAdjacent(positions)
                        ? MorselScan.append(
                                rows,
                                new AdjacentDistinctOperator(input, positions, keepsFirst(), request.columns()),
                                request.run())
                        : DeferredMarksOperator.filtering(
                                rows,
                                new MarkDistinctOperator(input, positions, request.run()),
                                keepsFirst(),
                                request));
    }

    @Override
    public String describe() {
        return ((keep == Keep.REPEATS ? "duplicates " : "distinct ") + String.join(", ", keys)).strip()
                + (keep == Keep.LAST ? ", keeping the last" : "");
    }
}
