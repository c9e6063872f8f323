package io.dstream.transforms.internal.plan;

import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.transforms.internal.function.user.UserCalls;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.row.DropNAStep;
import io.dstream.transforms.internal.operator.row.FilterStep;
import io.dstream.transforms.internal.operator.row.SelectStep;
import io.dstream.transforms.internal.operator.segment.LookbackStep;
import io.dstream.transforms.internal.operator.segment.SegmentStep;
import io.dstream.transforms.internal.operator.segment.SizeChunkStep;
import io.dstream.transforms.internal.operator.segment.UnsegmentStep;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.ProjectNode;
import io.dstream.transforms.internal.plan.tree.ScanNode;
import io.dstream.transforms.internal.plan.tree.StepNode;
import io.dstream.transforms.step.Step;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the columns of a result that a cursor may leave unread until they are asked for: those of the source that no step names.
 * The others are read anyway, or have been selected, and are likely to be wanted.
 */
final class DeferrableColumns {
    private DeferrableColumns() {}

    @SuppressWarnings("ReferenceEquality") // A step that passes a column on keeps its very field.
    static BitSet of(List<PlanNode> chain, Run run) {
        ScanNode scan = (ScanNode) chain.get(0);
        BitSet ofSource = scan.source().deferrableColumns(run);
        if (ofSource.isEmpty() || !run.settings().pushdown() || !allowDeferring(chain.subList(1, chain.size()))) {
            return new BitSet();
        }
        Schema result = chain.get(chain.size() - 1).schema();
        int[] origins = new int[result.size()];
        BitSet made = new BitSet();
        for (int position = 0; position < origins.length; position++) {
            Field field = result.field(position);
            origins[position] = scan.schema().findExact(field.name());
            made.set(position, origins[position] < 0 || scan.schema().field(origins[position]) != field);
        }
        BitSet read = Subplan.requests(chain, new Request(run, made)).get(0).columns();
        BitSet deferrable = new BitSet();
        for (int position = 0; position < origins.length; position++) {
            int origin = origins[position];
            deferrable.set(position, !made.get(position) && ofSource.get(origin) && !read.get(origin));
        }
        return deferrable;
    }

    /** A column is added by running the steps again, so they must stream, and run no user code. */
    private static boolean allowDeferring(List<PlanNode> nodes) {
        for (PlanNode node : nodes) {
            for (Step step : ((StepNode) node).steps()) {
                boolean streams = node instanceof ProjectNode
                        || step instanceof FilterStep
                        || step instanceof DropNAStep
                        || step instanceof SegmentStep
                        || step instanceof UnsegmentStep
                        || step instanceof SizeChunkStep
                        || (step instanceof LookbackStep lookback
                                && lookback.by().isEmpty());
                if (!streams || step instanceof SelectStep || callsUserFunction(step)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean callsUserFunction(Step step) {
        if (step instanceof MutateStep mutate) {
            for (Assignment assignment : mutate.assignments()) {
                if (!UserCalls.in(assignment.value()).isEmpty()) {
                    return true;
                }
            }
        }
        return step instanceof FilterStep filter
                && !UserCalls.in(filter.condition()).isEmpty();
    }
}
