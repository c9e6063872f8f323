package io.dstream.transforms.internal.plan.tree;

import io.dstream.Request;
import io.dstream.internal.hash.SortKey;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.BitSet;
import java.util.List;

/** Keeps rows by their places among those with the same key, as {@code distinct} does. */
final class DistinctNode extends StepNode {
    private final BitSet keys;
    private final boolean keepsOne;

    /** Takes no keys for all columns. */
    DistinctNode(Step step, List<String> names, boolean keepsOne, Stage stage, PlanNode... inputs) {
        super(step, stage, inputs);
        this.keys = names.isEmpty()
                ? Request.allColumns(schema())
                : ColumnNames.union(new BitSet(), ColumnNames.positions(schema(), names));
        this.keepsOne = keepsOne;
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
        if (keepsOne) {
            uniqueKey = SortKey.ascending(keys.stream().toArray());
        }
    }
}
