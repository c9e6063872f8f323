package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.internal.function.bind.Aggregation;
import io.dstream.transforms.internal.operator.Assignments;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.plan.FusedStages;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Step;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Gives a row for each group within each segment, in order of first appearance, led by the keys of both. With neither, it
 * gives exactly one.
 *
 * @param by the keys, as {@link GroupKeys} reads them
 * @param assignments expressions over aggregates and keys; with keys, there may be none
 */
public record AggregateStep(List<String> by, List<Assignment> assignments) implements Step {
    /** An argument or a result is computed, and may be gathered or sorted on its way. */
    private static final int BUFFERS_PER_COLUMN = 4;

    /** Its evaluator, and half of an accumulator. */
    private static final int BYTES_PER_COLUMN = 800;

    public AggregateStep {
        by = List.copyOf(by);
        assignments = by.isEmpty() ? Assignments.atLeastOne("aggregate", assignments) : List.copyOf(assignments);
    }

    @Override
    public ScanStage plan(Schema input) {
        ScanStage stage = stage(GroupKeys.withThoseOfSegments(by, input), assignments, input);
        return DividedGroupDetector.watch("aggregate", by, input, stage);
    }

    /** Returns the stage for keys that start with those of the input's segments. */
    public static ScanStage stage(List<Assignment> keys, List<Assignment> assignments, Schema input) {
        Aggregation planned = new Aggregation(keys, assignments, input);
        long columns = planned.argumentSchema().size() + planned.schema().size() + 2L;
        Footprint footprint = Footprint.ofBuffers(BUFFERS_PER_COLUMN * columns).plusBytes(BYTES_PER_COLUMN * columns);
        BitSet reads = planned.reads();
        return ScanStage.of(
                planned.schema(), wanted -> (BitSet) reads.clone(), wanted -> footprint, (stream, request) -> {
                    Aggregation aggregation = new Aggregation(keys, assignments, input);
                    aggregation.open(request.run());
                    Dstream arguments =
                            new RowFunction(aggregation.argumentSchema(), aggregation::arguments).open(stream, request);
                    int[] hashed = aggregation.keyPositions(input.segmentKeys().size());
                    Grouper groups = hashed.length == 0
                            ? new SegmentGrouper(aggregation, input.isSegmented())
                            : new HashGrouper(aggregation, hashed, request.run());
                    return new RowFunction(aggregation.schema(), aggregation::results)
                            .open(
                                    new AggregateOperator(
                                            arguments, aggregation, groups, MemoryBudget.of(request.run())),
                                    request);
                });
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public String describe() {
        return Assignments.describe("aggregate", assignments).strip() + ColumnNames.by(by);
    }

    /** A part of the step that treats each row alone, and so reports its first bad row as any row stage does. */
    private record RowFunction(Schema schema, UnaryOperator<Chunk> function) implements RowStage {
        @Override
        public BitSet needs(BitSet wanted) {
            return wanted;
        }

        @Override
        public UnaryOperator<Chunk> newFunction(BitSet wanted) {
            return function;
        }

        /** The function is not one for each lane. */
        @Override
        public Dstream open(Dstream input, Request request) {
            return new FusedStages(List.of(this), List.of(request.columns())).applyTo(input);
        }
    }
}
