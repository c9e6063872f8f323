package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.function.bind.AggregateFilters;
import io.dstream.transforms.internal.function.bind.Aggregation;
import io.dstream.transforms.internal.function.user.UserCalls;
import io.dstream.transforms.internal.operator.AssigningStep;
import io.dstream.transforms.internal.operator.Assignments;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.RowNumberOperator;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.hint.HintedStep;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Step;
import java.util.List;

/**
 * Gives a row for each group within each segment, in order of first appearance, led by the keys of both. With neither, it
 * gives exactly one.
 *
 * @param by the keys, as {@link GroupKeys} reads them
 * @param assignments expressions over aggregates and keys; with keys, there may be none
 * @param functions those that the keys may name
 */
public record AggregateStep(List<String> by, List<Assignment> assignments, UserFunctions functions)
        implements HintedStep, AssigningStep {
    public AggregateStep(List<String> by, List<Assignment> assignments) {
        this(by, assignments, UserFunctions.NONE);
    }

    public AggregateStep {
        by = List.copyOf(by);
        assignments = by.isEmpty() ? Assignments.atLeastOne("aggregate", assignments) : List.copyOf(assignments);
    }

    @Override
    public Step withAssignments(List<Assignment> others) {
        return new AggregateStep(by, others, functions);
    }

    @Override
    public List<String> keyColumns(Schema input) {
        return GroupKeys.columns(by, input);
    }

    @Override
    public boolean assignsInTurn() {
        return false;
    }

    @Override
    public Step using(UserFunctions known) {
        return new AggregateStep(by, known.resolve(assignments), known.namedIn(by));
    }

    @Override
    public ScanStage plan(Schema input) {
        return plan(input, PlanHints.NONE);
    }

    @Override
    public ScanStage plan(Schema input, Run run, PlanHints hints) {
        return plan(input, hints);
    }

    private ScanStage plan(Schema input, PlanHints hints) {
        ScanStage stage = stage(GroupKeys.withThoseOfSegments(by, input, functions), assignments, input, hints);
        return DividedGroupDetector.watch("aggregate", by, input, stage);
    }

    /** Returns the stage for keys that start with those of the input's segments. */
    public static ScanStage stage(List<Assignment> keys, List<Assignment> assignments, Schema input) {
        return stage(keys, assignments, input, PlanHints.NONE);
    }

    static ScanStage stage(List<Assignment> keys, List<Assignment> assignments, Schema input, PlanHints hints) {
        return stage(keys, assignments, input, hints, new long[] {0});
    }

    /** Takes the groupings of a {@link SubtotalsStep}, or just 0. */
    static ScanStage stage(
            List<Assignment> keys, List<Assignment> assignments, Schema input, PlanHints hints, long[] groupings) {
        return needsRowNumbers(assignments, input)
                ? numberingRows(input)
                        .then(numbered -> new AggregateStage(keys, assignments, numbered, hints, groupings))
                : new AggregateStage(keys, assignments, input, hints, groupings);
    }

    /** Tells whether some aggregates need the {@link Aggregation#ROW_NUMBER}, which an input lacks. */
    public static boolean needsRowNumbers(List<Assignment> assignments, Schema input) {
        boolean needs = UserCalls.slotsIn(assignments) > 0;
        for (Assignment assignment : assignments) {
            needs |= AggregateFilters.needsOrder(assignment.value());
        }
        return needs && input.findExact(Aggregation.ROW_NUMBER.name()) < 0;
    }

    /** Returns the stage that appends it. */
    public static ScanStage numberingRows(Schema input) {
        Schema numbered = ColumnNames.withOwn(input, Aggregation.ROW_NUMBER.name(), Aggregation.ROW_NUMBER.type());
        return ScanStage.of(
                numbered,
                wanted -> wanted.get(0, input.size()),
                wanted -> Footprint.ofBuffers(1),
                (rows, request) -> MorselScan.append(rows, new RowNumberOperator(numbered), request.run()));
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public String describe() {
        return Assignments.describe("aggregate", assignments).strip() + ColumnNames.by(by);
    }
}
