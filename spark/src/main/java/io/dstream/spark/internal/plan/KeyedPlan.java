package io.dstream.spark.internal.plan;

import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.plan.tree.GivenNode;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.StepNode;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Steps;
import io.dstream.transforms.step.SurveyStep;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.lang3.SerializationException;
import org.apache.commons.lang3.SerializationUtils;

/** Steps fitted to a Dataset, each of which is known to give the same rows wherever the partitions are cut between keys. */
public final class KeyedPlan {
    private final List<String> keys;
    private final Steps steps;
    private final Schema input;

    /** The tree of the steps as they are written. Each task rewrites its own. */
    private PlanNode last;

    /** The positions that the keys have after the steps so far. A key that may have changed has none. */
    private int[] intactKeys;

    public KeyedPlan(Schema input, List<String> keys, Steps given) {
        this.keys = keys;
        this.input = input;
        this.last = new GivenNode(input);
        this.intactKeys = ColumnNames.positions(input, keys);
        List<Step> all = new ArrayList<>(given.list());
        if (all.stream().noneMatch(step -> step.locality().kind() == Locality.Kind.RUNS)) {
            all.addAll(
                    0,
                    Pipeline.from(DataFrame.builder().build())
                            .segment(keys.toArray(String[]::new))
                            .steps()
                            .list());
        }
        this.steps = new Steps(all.stream().map(KeyedPlan::sent).toList());
        steps.list().forEach(this::add);
    }

    /** Returns a step as the executors will get it, so that the second table of a join is read once. */
    private static Step sent(Step step) {
        if (step instanceof SurveyStep) {
            throw UnsupportedSteps.of(step, "its columns depend on the data");
        }
        try {
            return SerializationUtils.clone(step);
        } catch (SerializationException failure) {
            throw new PlanException("Cannot send " + Messages.quote(step.describe()) + " to the executors: "
                    + failure.getMessage() + ". Let it hold only serializable values.");
        }
    }

    private void add(Step step) {
        StepNode node = StepNode.over(last, step);
        check(step, node.stage(), output());
        intactKeys = Arrays.stream(intactKeys)
                .map(node::outputOf)
                .filter(position -> position != PlanNode.NONE)
                .toArray();
        last = node;
    }

    private void check(Step step, Stage stage, Schema input) {
        Locality locality = step.locality();
        boolean isRowStage = stage instanceof RowStage && stage.schema().isSegmented() == input.isSegmented();
        if (isRowStage || locality.equals(Locality.ROW)) {
            return;
        }
        boolean seesWholeSegments = !(stage instanceof ScanStage);
        if (locality.kind() == Locality.Kind.RUNS || locality.kind() == Locality.Kind.GROUPS) {
            requireKeys(step, locality.keys(), input);
        } else if (!locality.equals(Locality.SEGMENT) && !seesWholeSegments) {
            throw UnsupportedSteps.of(step, "its answer would depend on the partitions");
        } else if (!input.isSegmented()) {
            throw UnsupportedSteps.outsideSegments(step, keys);
        }
    }

    private void requireKeys(Step step, List<String> own, Schema input) {
        BitSet named = ColumnNames.union(new BitSet(), ColumnNames.positions(input, own));
        if (intactKeys.length < keys.size() || !Arrays.stream(intactKeys).allMatch(named::get)) {
            throw UnsupportedSteps.acrossKeys(step, keys);
        }
    }

    private static BitSet positions(Schema schema, List<String> names) {
        return ColumnNames.union(
                new BitSet(), names.stream().mapToInt(schema::position).toArray());
    }

    Steps steps() {
        return steps;
    }

    Schema input() {
        return input;
    }

    Schema output() {
        return last.schema();
    }

    /** Returns the positions of the input columns that are read if the named output columns are. */
    BitSet needs(List<String> wanted) {
        BitSet needed = positions(output(), wanted);
        for (PlanNode node = last; node instanceof StepNode step; node = step.input()) {
            needed = step.needs(needed);
        }
        return needed;
    }
}
