package io.dstream.transforms.internal.plan.tree;

import io.dstream.Field;
import io.dstream.Request;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.BitSet;

/** A stack of tables. Only the widening of a column can make it fail. */
final class StackNode extends StepNode {
    /** The columns that every table has, and has alike. */
    private final BitSet common;

    private boolean widens;

    StackNode(Step step, Stage stage, PlanNode... inputs) {
        super(step, stage, inputs);
        common = Request.allColumns(schema());
        for (PlanNode table : inputs) {
            BitSet alike = new BitSet();
            for (Field field : table.schema().fields()) {
                int position = schema().findExact(field.name());
                if (position < 0 || !schema().field(position).type().equals(field.type())) {
                    widens = true;
                } else if (areAlike(field, schema().field(position))) {
                    alike.set(position);
                }
            }
            common.and(alike);
        }
    }

    @Override
    public boolean canFail() {
        return widens;
    }

    @Override
    public boolean blocksFilters() {
        return widens;
    }

    @Override
    int originOf(int input, int position) {
        return common.get(position)
                ? input(input).schema().findExact(schema().names().get(position))
                : NONE;
    }

    @Override
    public boolean seesOrderOf(int input) {
        return isOrderSeen() || widens;
    }

    @Override
    RowEstimate estimateFrom(RowEstimate first) {
        double unfiltered = first.unfiltered();
        double rows = unfiltered * first.share();
        for (int index = 1; index < inputCount(); index++) {
            RowEstimate other = input(index).estimate();
            unfiltered += other.unfiltered();
            rows += other.unfiltered() * other.share();
        }
        return new RowEstimate(unfiltered, unfiltered > 0 ? rows / unfiltered : first.share());
    }
}
