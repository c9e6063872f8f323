package io.dstream.transforms.internal.function.expr;

import io.dstream.ColumnBuffer;
import io.dstream.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code case} and {@code coalesce}: each row takes the first branch that accepts it, and no later one sees that row.
 *
 * @param branches the branches, whose values have the type of the last
 * @param otherwise the value of the rows that no branch accepts
 */
public record CaseExpr(List<Branch> branches, BoundExpr otherwise) implements BoundExpr {
    /** Accepts the rows in which its condition is true or, without one, those in which its value is not null. */
    public record Branch(@Nullable BoundExpr condition, BoundExpr value) {
        boolean canFail() {
            return value.canFail() || (condition != null && condition.canFail());
        }

        /** Narrows some rows to those that it accepts, gives them their values, and returns their number. */
        int fill(BranchMerger merge, EvalScope scope, int[] rows, int count) {
            int accepted = condition == null ? count : condition.select(scope, rows, count);
            if (accepted > 0) {
                ValueVector values = scope.evaluateFor(value, rows, accepted);
                accepted = condition == null ? RowLists.removeNulls(rows, count, values) : accepted;
                merge.add(values, rows, accepted);
                scope.release(values);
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
        for (int index = 0; index < branches.size() && left > 0; index++) {
            int[] accepted = lists.takeCopy(remaining, left);
            left = lists.subtract(remaining, left, accepted, branches.get(index).fill(merge, scope, accepted, left));
            lists.release();
        }
        ValueVector rest = scope.evaluateFor(otherwise, remaining, left);
        merge.add(rest, remaining, left);
        merge.finish();
        scope.release(rest);
        lists.release();
        return ValueVector.in(result);
    }
}
