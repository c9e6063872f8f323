package io.dstream.transforms.internal.plan.tree;

import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.transforms.internal.operator.FilterStage;
import io.dstream.transforms.internal.operator.MutateStage;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.internal.operator.aggregate.DistinctStep;
import io.dstream.transforms.internal.operator.join.JoinStep;
import io.dstream.transforms.internal.operator.row.HeadStep;
import io.dstream.transforms.internal.operator.sort.SortStep;
import io.dstream.transforms.internal.operator.summary.CountStep;
import io.dstream.transforms.internal.operator.union.StackStep;
import io.dstream.transforms.internal.operator.window.HeadPerKeyStep;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A step fitted to its inputs. Those that the rules can see through have subclasses, and a user's step claims nothing. */
public class StepNode extends PlanNode {
    /** There are several where neighbours were merged. */
    final List<Step> steps = new ArrayList<>(1);

    Stage stage;

    StepNode(Step step, Stage stage, PlanNode... inputs) {
        super(inputs);
        this.steps.add(step);
        this.stage = stage;
    }

    /** Returns the node for a step that was fitted to some inputs. It keeps the array. */
    public static StepNode of(Step step, Stage stage, PlanNode... inputs) {
        if (stage instanceof FilterStage filter) {
            return new FilterNode(step, filter, inputs);
        } else if (stage instanceof MutateStage || stage instanceof Projection) {
            return new ProjectNode(step, stage, inputs);
        } else if (step instanceof SortStep sort) {
            return new SortNode(sort, stage, inputs);
        } else if (step instanceof AggregateStep aggregate) {
            return new AggregateNode(aggregate, stage, inputs);
        } else if (step instanceof DistinctStep distinct) {
            return new DistinctNode(step, distinct.keys(), distinct.keep() != DistinctStep.Keep.REPEATS, stage, inputs);
        } else if (step instanceof HeadPerKeyStep first && !stage.schema().isSegmented()) {
            return new DistinctNode(step, first.by(), first.head().rows() <= 1, stage, inputs);
        } else if (step instanceof JoinStep join && inputs.length > 1) {
            return new JoinNode(join, stage, inputs);
        } else if (step instanceof StackStep && inputs.length > 1) {
            return new StackNode(step, stage, inputs);
        }
        return new StepNode(step, stage, inputs);
    }

    /** Fits a step that a rule adds. */
    public static StepNode over(PlanNode input, Step step) {
        return of(step, step.plan(input.schema()), input);
    }

    /** Returns its first step. */
    public final Step step() {
        return steps.get(0);
    }

    public final List<Step> steps() {
        return steps;
    }

    public final Stage stage() {
        return stage;
    }

    /** Returns the columns of its first input that are read if the given ones of its own are. */
    public final BitSet needs(BitSet wanted) {
        return stage instanceof ScanStage scanning ? scanning.needs(wanted) : Request.allColumns(input().schema());
    }

    @Override
    public final Schema schema() {
        return stage.schema();
    }

    @Override
    public final String describe() {
        List<String> parts = new ArrayList<>();
        for (Step step : steps) {
            parts.add(step.describe());
        }
        return String.join(" then ", parts);
    }

    @Override
    public final boolean runsUserCode() {
        return !(stage instanceof ScanStage);
    }

    @Override
    public int outputOf(int position) {
        String name = input().schema().names().get(position);
        return step().keeps(input().schema(), name) ? schema().findExact(name) : NONE;
    }

    @Override
    public boolean seesOrderOf(int input) {
        return !(step() instanceof CountStep);
    }

    @Override
    RowEstimate estimateFrom(RowEstimate input) {
        if (step() instanceof HeadStep head && (input.rows() < 0 || head.rows() < input.rows())) {
            return input.rows() < 0
                    ? new RowEstimate((double) head.rows(), 1)
                    : input.filtered((double) head.rows() / (double) input.rows());
        }
        return input;
    }
}
