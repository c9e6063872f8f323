package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.transforms.internal.operator.Assignments;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.hint.HintedStep;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import java.util.List;

/**
 * Gives a row for each group within each segment, in order of first appearance, led by the keys of both. With neither, it
 * gives exactly one.
 *
 * @param by the keys, as {@link GroupKeys} reads them
 * @param assignments expressions over aggregates and keys; with keys, there may be none
 */
public record AggregateStep(List<String> by, List<Assignment> assignments) implements HintedStep {
    public AggregateStep {
        by = List.copyOf(by);
        assignments = by.isEmpty() ? Assignments.atLeastOne("aggregate", assignments) : List.copyOf(assignments);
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
        ScanStage stage = stage(GroupKeys.withThoseOfSegments(by, input), assignments, input, hints);
        return DividedGroupDetector.watch("aggregate", by, input, stage);
    }

    /** Returns the stage for keys that start with those of the input's segments. */
    public static ScanStage stage(List<Assignment> keys, List<Assignment> assignments, Schema input) {
        return stage(keys, assignments, input, PlanHints.NONE);
    }

    static ScanStage stage(List<Assignment> keys, List<Assignment> assignments, Schema input, PlanHints hints) {
        return new AggregateStage(keys, assignments, input, hints);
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
