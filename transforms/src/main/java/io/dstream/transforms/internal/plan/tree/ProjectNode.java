package io.dstream.transforms.internal.plan.tree;

import io.dstream.expr.Expr;
import io.dstream.internal.Inference;
import io.dstream.transforms.internal.operator.MutateStage;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import org.jspecify.annotations.Nullable;

/** Steps that only compute and arrange columns. */
public final class ProjectNode extends StepNode {
    ProjectNode(Step step, Stage stage, PlanNode... inputs) {
        super(step, stage, inputs);
    }

    /** Takes over the work of the node after it. */
    public void absorb(ProjectNode next) {
        stage = MutateStage.of(stage).followedBy(MutateStage.of(next.stage));
        steps.addAll(next.steps);
    }

    /** Has it leave out the computed columns that nothing reads and that cannot fail. See {@link MutateStage#skippingUnread}. */
    public void skipUnreadColumns(boolean stillReadsArguments) {
        if (stage instanceof MutateStage computed) {
            stage = computed.skippingUnread(stillReadsArguments);
        }
    }

    /** Returns an output column as an expression over the input, or null if there is no plain one. */
    public @Nullable Expr definitionOf(int position) {
        int origin = filterTarget(0, position);
        if (origin != NONE) {
            return Expr.col(input().schema().names().get(origin));
        }
        return originOf(0, position) == NONE
                        && stage instanceof MutateStage computed
                        && !Inference.isUntyped(schema().field(position))
                ? computed.definitionOf(position, input().schema())
                : null;
    }

    @Override
    public boolean canFail() {
        return stage instanceof MutateStage computed && computed.canFail();
    }

    @Override
    public boolean blocksFilters() {
        return canFail();
    }

    @Override
    int originOf(int input, int position) {
        Projection columns = stage instanceof MutateStage computed ? computed.output() : (Projection) stage;
        return Math.max(columns.origin(position), NONE);
    }

    @Override
    public int outputOf(int position) {
        for (int output = 0; output < schema().size(); output++) {
            if (originOf(0, output) == position) {
                return output;
            }
        }
        return NONE;
    }

    @Override
    boolean keepsOrder() {
        return true;
    }

    @Override
    public boolean seesOrderOf(int input) {
        return isOrderSeen() || canFail();
    }
}
