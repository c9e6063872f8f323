package io.dstream.transforms.internal.plan;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.internal.operator.asof.AsOfJoinStep;
import io.dstream.transforms.internal.operator.hint.HintedStep;
import io.dstream.transforms.internal.operator.join.JoinStep;
import io.dstream.transforms.internal.operator.union.GlueStep;
import io.dstream.transforms.internal.operator.union.StackStep;
import io.dstream.transforms.internal.plan.tree.NodeHints;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.ProjectNode;
import io.dstream.transforms.internal.plan.tree.ScanNode;
import io.dstream.transforms.internal.plan.tree.StepNode;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Turns a pipeline into a tree as it is written, by fitting each step to its inputs. */
final class Planner {
    private final Function<Pipeline, List<Step>> stepsOf;
    private final Run run;

    Planner(Function<Pipeline, List<Step>> stepsOf, Run run) {
        this.stepsOf = stepsOf;
        this.run = run;
    }

    PlanNode plan(Source table) {
        if (!(table instanceof Pipeline pipeline)) {
            return new ScanNode(table, run);
        }
        List<Step> steps = stepsOf.apply(pipeline);
        for (int index = steps.size() - 1; index >= 0; index--) {
            ReducedRows kept = steps.get(index) instanceof SurveyedStep survey ? survey.surveyKeepingRows(run) : null;
            if (kept != null) {
                return add(steps.subList(index + 1, steps.size()), add(kept.rest(), new ScanNode(kept, run)));
            }
        }
        return add(steps, new ScanNode(pipeline.source(), run));
    }

    private PlanNode add(List<Step> steps, PlanNode input) {
        PlanNode node = input;
        for (Step step : steps) {
            node = add(step, node);
        }
        return node;
    }

    /** Merges the steps on columns as it goes, so that thousands of them on a wide table do not each keep a schema. */
    @SuppressWarnings("ReferenceEquality")
    private PlanNode add(Step step, PlanNode input) {
        StepNode node = fit(step, input);
        boolean merges = run.settings().pushdown() && input instanceof ProjectNode && node instanceof ProjectNode;
        // A filter shares the schema of its input.
        long bytes = Footprint.bytesOfPlan(node.schema() == input.schema() && !merges ? Schema.of() : node.schema());
        MemoryBudget.of(run).countSteps(0, bytes - (merges ? Footprint.bytesOfPlan(input.schema()) : 0));
        if (merges) {
            ((ProjectNode) input).absorb((ProjectNode) node);
            return input;
        }
        return node;
    }

    private StepNode fit(Step written, PlanNode input) {
        List<OtherTable> tables = written instanceof StackStep stack ? stack.others() : otherTableOf(written);
        PlanNode[] inputs = new PlanNode[1 + tables.size()];
        inputs[0] = input;
        List<OtherTable> planned = new ArrayList<>();
        for (OtherTable table : tables) {
            inputs[planned.size() + 1] = plan(table.source());
            planned.add(new OtherTable(new Subplan(inputs, planned.size() + 1, run)));
        }
        Step step = tables.isEmpty() ? written : withTables(written, planned);
        if (!run.settings().pushdown() || !(step instanceof HintedStep hinted)) {
            return StepNode.of(step, step.plan(input.schema(), run), inputs);
        }
        NodeHints hints = new NodeHints();
        StepNode node = StepNode.of(step, hinted.plan(input.schema(), run, hints), inputs);
        hints.bind(node);
        return node;
    }

    private static List<OtherTable> otherTableOf(Step step) {
        if (step instanceof JoinStep join) {
            return List.of(join.other());
        } else if (step instanceof AsOfJoinStep asOf) {
            return List.of(asOf.other());
        }
        return step instanceof GlueStep glue ? List.of(glue.other()) : List.of();
    }

    private static Step withTables(Step step, List<OtherTable> tables) {
        OtherTable other = tables.get(0);
        if (step instanceof JoinStep join) {
            return new JoinStep(other, join.on());
        } else if (step instanceof AsOfJoinStep asOf) {
            return new AsOfJoinStep(other, asOf.on(), asOf.rightOn(), asOf.by(), asOf.match(), asOf.matchedColumn());
        }
        return step instanceof GlueStep glue ? new GlueStep(other, glue.replaces()) : new StackStep(tables);
    }
}
