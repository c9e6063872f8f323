package io.dstream.transforms.internal.plan;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.CompoundStep;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.internal.operator.asof.AsOfJoinStep;
import io.dstream.transforms.internal.operator.hint.HintedStep;
import io.dstream.transforms.internal.operator.join.JoinStep;
import io.dstream.transforms.internal.operator.row.LinApplyTableStep;
import io.dstream.transforms.internal.operator.union.GlueStep;
import io.dstream.transforms.internal.operator.union.StackStep;
import io.dstream.transforms.internal.plan.tree.NodeHints;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.ProjectNode;
import io.dstream.transforms.internal.plan.tree.ScanNode;
import io.dstream.transforms.internal.plan.tree.StepNode;
import io.dstream.transforms.step.CombiningStep;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Steps;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a pipeline into a tree as it is written, by fitting each step to its inputs. */
final class Planner {
    private final SharedInputs shared;
    private final Run run;

    /** The nodes that were planned for a single reader. */
    private final IdentityHashMap<Prefix, PlanNode> unshared = new IdentityHashMap<>();

    Planner(Run run) {
        this.shared = SharedInputs.of(run);
        this.run = run;
    }

    /** Some readers show only as they are planned. If one of those shares user code with an earlier one, all is planned again. */
    PlanNode plan(Source table) {
        PlanNode node = planOnce(table);
        for (Map.Entry<Prefix, PlanNode> alone : unshared.entrySet()) {
            if (alone.getKey().readers > 1 && SharedInputs.repeatsUserCode(alone.getValue(), run)) {
                return planOnce(table);
            }
        }
        return node;
    }

    private PlanNode planOnce(Source table) {
        shared.countWithin(table);
        List<Step> steps = stepsOf(table);
        List<Prefix> prefixes = shared.prefixesOf(table);
        // Even finding the columns of such a source may run its code, so that is left to the run that keeps its rows.
        int firstKept = sourceOf(table).runsUserCode(run) ? firstReadAgain(steps, prefixes) : -1;
        int done = steps.size() + 1;
        PlanNode node = null;
        while (node == null) {
            done--;
            Prefix prefix = prefixes.get(done);
            if (done == firstKept && !prefix.isKept && prefix.reduced == null) {
                shared.keep(prefix, firstSteps(table, done));
            }
            node = rowsAtHand(sourceOf(table), steps.subList(0, done), prefix);
        }
        for (; ; done++) {
            Prefix prefix = prefixes.get(done);
            if (isReadAgain(steps, prefixes, done) && !prefix.isKept && SharedInputs.repeatsUserCode(node, run)) {
                node = new ScanNode(shared.keep(prefix, firstSteps(table, done)), run);
            } else if (prefix.readers <= 1) {
                unshared.put(prefix, node);
            }
            if (done == steps.size()) {
                return node;
            }
            Step step = steps.get(done);
            if (step instanceof CombiningStep own && scannedTablesOf(step).isEmpty()) {
                shared.countOtherTables(prefixes.get(done + 1), own, node.schema());
            }
            for (Step part : CompoundStep.partsOf(step, node.schema())) {
                node = add(part instanceof LinApplyTableStep sums ? withWeightsReadOnce(sums) : part, node);
            }
        }
    }

    /** Tells whether the rows after so many steps have several readers, of which a survey may be one. */
    private static boolean isReadAgain(List<Step> steps, List<Prefix> prefixes, int count) {
        return prefixes.get(count).readers > 1
                || (count < steps.size() && steps.get(count) instanceof SurveyedStep survey && survey.isSurveyDue());
    }

    private static int firstReadAgain(List<Step> steps, List<Prefix> prefixes) {
        for (int count = 0; count <= steps.size(); count++) {
            if (isReadAgain(steps, prefixes, count)) {
                return count;
            }
        }
        return -1;
    }

    /** Returns the rows after some steps if they can be had without planning those, and otherwise null. */
    private @Nullable PlanNode rowsAtHand(Source source, List<Step> steps, Prefix prefix) {
        if (prefix.kept != null || steps.isEmpty()) {
            return new ScanNode(prefix.kept != null ? prefix.kept : source, run);
        }
        ReducedRows reduced = prefix.reduced;
        if (reduced == null && steps.get(steps.size() - 1) instanceof SurveyedStep survey) {
            reduced = survey.surveyKeepingRows(run);
            prefix.reduced = reduced != null && reduced.runsUserCode(run) ? reduced : null;
        }
        return reduced == null ? null : add(reduced.rest(), new ScanNode(reduced, run));
    }

    private static Pipeline firstSteps(Source table, int count) {
        return Pipeline.from(sourceOf(table)).then(new Steps(stepsOf(table).subList(0, count)));
    }

    /** The weights are read whenever the step is planned. */
    private Step withWeightsReadOnce(LinApplyTableStep step) {
        Pipeline weights = Pipeline.from(step.weights().source());
        if (!weights.runsUserCode(run)) {
            return step;
        }
        Prefix whole = shared.prefixesOf(weights).get(stepsOf(weights).size());
        return new LinApplyTableStep(new OtherTable(whole.kept != null ? whole.kept : shared.keep(whole, weights)));
    }

    static Source sourceOf(Source table) {
        return table instanceof Pipeline pipeline ? pipeline.source() : table;
    }

    /** Returns the steps of a table with their remembered surveys. */
    static List<Step> stepsOf(Source table) {
        return table instanceof Pipeline pipeline ? PipelineAccess.stepsOf(pipeline) : List.of();
    }

    static List<OtherTable> otherTablesOf(Step step) {
        return step instanceof LinApplyTableStep sums ? List.of(sums.weights()) : scannedTablesOf(step);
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
        List<OtherTable> tables = scannedTablesOf(written);
        PlanNode[] inputs = new PlanNode[1 + tables.size()];
        inputs[0] = input;
        List<OtherTable> planned = new ArrayList<>();
        for (OtherTable table : tables) {
            inputs[planned.size() + 1] = planOnce(table.source());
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

    private static List<OtherTable> scannedTablesOf(Step step) {
        if (step instanceof StackStep stack) {
            return stack.others();
        } else if (step instanceof JoinStep join) {
            return List.of(join.other());
        } else if (step instanceof AsOfJoinStep asOf) {
            return List.of(asOf.other());
        }
        return step instanceof GlueStep glue ? List.of(glue.other()) : List.of();
    }

    private static Step withTables(Step step, List<OtherTable> tables) {
        OtherTable other = tables.get(0);
        if (step instanceof JoinStep join) {
            return new JoinStep(other, join.on(), join.functions());
        } else if (step instanceof AsOfJoinStep asOf) {
            return asOf.with(other);
        }
        return step instanceof GlueStep glue ? new GlueStep(other, glue.replaces()) : new StackStep(tables);
    }
}
