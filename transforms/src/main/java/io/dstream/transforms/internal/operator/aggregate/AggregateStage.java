package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.hash.FewKeys;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.transforms.internal.function.bind.Aggregation;
import io.dstream.transforms.internal.function.user.UserCalls;
import io.dstream.transforms.internal.function.user.UserFailure;
import io.dstream.transforms.internal.operator.SliceOperator;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.ScanStage;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Computes the arguments of each row, marks those of which distinct values count, groups the rows, and computes the results. */
final class AggregateStage implements ScanStage {
    /** An argument or a result is computed, and has a few words of state or of key for each row. */
    private static final int BUFFERS_PER_COLUMN = 4;

    /** Its evaluator, and half of an accumulator. */
    private static final int BYTES_PER_COLUMN = 800;

    /** A marker keeps a chunk of all arguments and marks, with a reference to each. */
    private static final int BYTES_PER_COLUMN_OF_MARKER = 8;

    private final List<Assignment> keys;
    private final List<Assignment> assignments;
    private final Schema input;
    private final PlanHints hints;
    private final long[] groupings;
    private final UserFailure.Earliest failures = new UserFailure.Earliest();
    private final Aggregation planned;

    /** The keys start with those of the input's segments. */
    AggregateStage(
            List<Assignment> keys, List<Assignment> assignments, Schema input, PlanHints hints, long[] groupings) {
        this.keys = List.copyOf(keys);
        this.assignments = assignments;
        this.input = input;
        this.hints = hints;
        this.groupings = groupings;
        this.planned = newAggregation();
    }

    private Aggregation newAggregation() {
        return new Aggregation(keys, assignments, input, failures);
    }

    @Override
    public Schema schema() {
        return planned.schema();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return planned.reads();
    }

    @Override
    public Footprint footprint(BitSet wanted) {
        long markers = planned.markedArguments().size();
        long columns = planned.argumentSchema().size() + planned.schema().size() + 2L + markers * (keys.size() + 3L);
        return Footprint.ofBuffers(BUFFERS_PER_COLUMN * (columns + UserCalls.slotsIn(assignments)) * groupings.length)
                .plusBuffers((long) FewKeys.buffersFor(keys.size()) * groupings.length)
                .plusBytes(BYTES_PER_COLUMN * columns)
                .plusBytes(BYTES_PER_COLUMN_OF_MARKER
                        * markers
                        * (planned.argumentSchema().size() + markers));
    }

    @Override
    public Dstream open(Dstream rows, Request request) {
        Run run = request.run();
        int ofSegments = input.segmentKeys().size();
        int firstHashed = areKeysAdjacent() ? keys.size() : ofSegments;
        Dstream stream = MorselScan.append(
                rows, new RowOperator(planned.argumentSchema(), () -> newAggregation()::arguments), run);
        if (groupings.length > 1) {
            Schema schema = stream.schema();
            stream = MorselScan.append(
                    SliceOperator.forCells(stream, (long) groupings.length * schema.size(), run),
                    new RowOperator(schema, () -> new GroupingExpander(schema, keys.size(), groupings)),
                    run);
        }
        stream = markDistinctArguments(stream, firstHashed, run);
        // Marks can spill too.
        boolean areCutsRepeatable = planned.markedArguments().isEmpty() && hints.areCutsRepeatable();
        GroupLayout layout = GroupLayout.of(planned, firstHashed, stream.schema(), areCutsRepeatable, run);
        int[] boundaries = withSegments(ofSegments, firstHashed, stream.schema());
        MorselOperator grouping = boundaries.length == 0 && layout.keys.length > 0
                ? new HashAggregateOperator(layout, run)
                : new SegmentAggregateOperator(layout, boundaries, run);
        stream = MorselScan.append(stream, grouping, run);
        return MorselScan.append(stream, new RowOperator(schema(), () -> newAggregation()::results), run);
    }

    /** The markers share a schema, since one for each would take memory for every pair of a marker and a column. */
    private Dstream markDistinctArguments(Dstream arguments, int firstHashed, Run run) {
        int ofSegments = input.segmentKeys().size();
        Schema marked = MarkDistinctOperator.withMarks(
                arguments.schema(), planned.markedArguments().size());
        BitSet present = Request.allColumns(arguments.schema());
        Dstream stream = arguments;
        for (int argument : planned.markedArguments()) {
            Schema schema = stream.schema();
            int[] own = Arrays.copyOf(
                    withSegments(ofSegments, keys.size(), schema),
                    keys.size() - ofSegments + (input.isSegmented() ? 2 : 1));
            own[own.length - 1] = argument;
            int[] boundaries = withSegments(ofSegments, firstHashed, schema);
            MarkDistinctOperator marker =
                    new MarkDistinctOperator(schema, own, boundaries, marked, present.length(), run);
            stream = DeferredMarksOperator.marking(stream, marker, present, run);
            present.set(marker.markPosition);
        }
        return stream;
    }

    /** Returns the positions from one up to another, and then that of the segment numbers, if there are any. */
    private static int[] withSegments(int from, int to, Schema schema) {
        int[] positions = new int[to - from + (schema.isSegmented() ? 1 : 0)];
        for (int index = 0; index < positions.length; index++) {
            positions[index] = from + index < to ? from + index : schema.size();
        }
        return positions;
    }

    /** Groups of adjacent keys are given before the input ends, so no later row may be able to fail. */
    private boolean areKeysAdjacent() {
        if (keys.isEmpty() || input.isSegmented()) {
            return false;
        }
        int[] positions = new int[keys.size()];
        for (int index = 0; index < positions.length; index++) {
            Assignment key = keys.get(index);
            positions[index] = input.find(key.name());
            if (positions[index] < 0 || !key.value().equals(Expr.col(key.name()))) {
                return false;
            }
        }
        return hints.areAdjacent(positions) && !planned.argumentsCanFail();
    }
}
