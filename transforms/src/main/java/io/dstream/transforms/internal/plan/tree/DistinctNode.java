package io.dstream.transforms.internal.plan.tree;

import io.dstream.Request;
import io.dstream.internal.hash.SortKey;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.aggregate.DistinctStep;
import io.dstream.transforms.step.Stage;
import java.util.BitSet;

/** Keeps the first row with each key, or all the others. */
final class DistinctNode extends StepNode {
    private final BitSet keys;
    private final boolean keepsFirst;

    DistinctNode(DistinctStep step, Stage stage, PlanNode... inputs) {
        super(step, stage, inputs);
        this.keys = step.keys().isEmpty()
                ? Request.allColumns(schema())
                : ColumnNames.union(new BitSet(), ColumnNames.positions(schema(), step.keys()));
        this.keepsFirst = step.keepsFirst();
    }

    @Override
    public boolean canFail() {
        return false;
    }

    @Override
    public boolean blocksFilters() {
        return false;
    }

    @Override
    int originOf(int input, int position) {
        return keys.get(position) && hasExactKeys(schema().field(position)) ? position : NONE;
    }

    @Override
    public int outputOf(int position) {
        return position;
    }

    @Override
    boolean keepsOrder() {
        return isOrderSeen();
    }

    /** Which row of a key is its first cannot be told if they are all the same. */
    @Override
    public boolean seesOrderOf(int input) {
        boolean isSeen = isOrderSeen() || schema().isSegmented();
        for (int position = 0; position < schema().size() && !isSeen; position++) {
            isSeen = originOf(input, position) == NONE;
        }
        return isSeen;
    }

    @Override
    public void deriveOrder() {
        super.deriveOrder();
        if (keepsFirst) {
            uniqueKey = SortKey.ascending(keys.stream().toArray());
        }
    }
}
