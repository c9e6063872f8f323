package io.dstream.transforms.internal.function.expr;

import io.dstream.ColumnBuffer;
import io.dstream.Type;
import java.util.List;

/**
 * {@code case} and {@code if}: each row takes the first branch that accepts it, and no later one sees that row.
 *
 * @param branches the branches, whose values have the type of the last
 * @param otherwise the value of the rows that no branch accepts
 */
public record CaseExpr(List<Branch> branches, BoundExpr otherwise) implements BoundExpr {
    /** Accepts the rows in which its condition is true. */
    public record Branch(BoundExpr condition, BoundExpr value) {
        boolean canFail() {
            return value.canFail() || condition.canFail();
        }

        /** Narrows some rows to those that it accepts, gives them their values, and returns their number. */
        int fill(BranchMerger merge, EvalScope scope, int[] rows, int count) {
            int accepted = condition.select(scope, rows, count);
            if (accepted > 0) {
                merge.add(value, rows, accepted);
            }
            return accepted;
        }
    }

    /** Returns an expression that has a value for every row, even if it is a constant. */
    public static BoundExpr spread(BoundExpr bound) {
        return bound instanceof ConstantExpr ? new CaseExpr(List.of(), bound) : bound;
    }

    @Override
    public Type type() {
        return otherwise.type();
    }

    @Override
    public boolean canFail() {
        return otherwise.canFail() || branches.stream().anyMatch(Branch::canFail);
    }

    @Override
    public ValueVector evaluate(EvalScope scope) {
        ColumnBuffer result = scope.take(type());
        BranchMerger merge = new BranchMerger(result, scope);
        RowLists lists = scope.rowLists();
        int[] remaining = lists.take(scope.size());
        int left = scope.listActiveRows(remaining);
        boolean startsFilled = isCheapToOverwrite(otherwise);
        if (startsFilled) {
            merge.add(otherwise, remaining, left);
        }
        for (int index = 0; index < branches.size() && left > 0; index++) {
            int[] accepted = lists.takeCopy(remaining, left);
            int count = branches.get(index).fill(merge, scope, accepted, left);
            left = startsFilled && index == branches.size() - 1 ? 0 : lists.subtract(remaining, left, accepted, count);
            lists.release();
        }
        if (!startsFilled) {
            merge.add(otherwise, remaining, left);
        }
        merge.finish();
        lists.release();
        return ValueVector.in(result);
    }

    /** Tells whether giving a value to all rows takes less time than finding those that the last branch leaves. */
    private static boolean isCheapToOverwrite(BoundExpr value) {
        Type type = value.type();
        return value instanceof ConstantExpr
                || (value instanceof ColumnExpr && !type.isHeldAsBytes() && !type.isNested());
    }
}
