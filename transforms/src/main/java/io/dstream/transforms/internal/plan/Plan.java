package io.dstream.transforms.internal.plan;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.Profile;
import io.dstream.internal.exec.Progress;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.plan.rule.Rules;
import io.dstream.transforms.internal.plan.tree.OutputNode;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.ScanNode;
import java.util.BitSet;

/** The tree of a pipeline for one run, after rewriting. */
public final class Plan {
    private final OutputNode root;
    private final Subplan result;
    private final Run run;

    public Plan(Pipeline pipeline, Run run) {
        PlanNode[] last = {new Planner(run).plan(pipeline)};
        this.root = new OutputNode(last);
        this.result = new Subplan(last, 0, run);
        this.run = run;
        if (run.settings().pushdown()) {
            Rules.apply(root, run);
        }
    }

    public Schema schema() {
        return root.schema();
    }

    public boolean runsUserCode() {
        for (PlanNode node : root.topDown()) {
            if (node instanceof ScanNode scan ? scan.source().runsUserCode(run) : node.runsUserCode()) {
                return true;
            }
        }
        return false;
    }

    public Dstream scan(Request request) {
        if (Profile.of(run).isOn()) {
            PlanProfile.of(run).add(root.input());
        }
        if (Progress.of(run).isOn()) {
            InputWatch.expect(root.input(), run);
        }
        return result.scan(request);
    }

    public BitSet deferrableColumns() {
        return DeferrableColumns.of(root.input().chain(), run);
    }

    public String explain() {
        return PlanPrinter.print(root.input(), run);
    }
}
