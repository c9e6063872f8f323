package io.dstream.transforms.internal.function.expr;

import io.dstream.ColumnBuffer;
import io.dstream.Type;
import java.util.Arrays;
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
        BranchMerger merge = new BranchMerger(result, scope.size());
        byte[] remaining = scope.openGuard();
        for (Branch branch : branches) {
            byte[] accepted = scope.openGuard();
            ValueVector values = narrowAndEvaluate(branch, accepted, scope);
            merge.add(values, accepted);
            scope.release(values);
            scope.closeGuard();
            for (int row = 0; row < scope.size(); row++) {
                remaining[row] ^= accepted[row];
            }
        }
        ValueVector rest = otherwise.evaluate(scope);
        merge.add(rest, remaining);
        scope.release(rest);
        scope.closeGuard();
        return ValueVector.in(result);
    }

    private static ValueVector narrowAndEvaluate(Branch branch, byte[] rows, EvalScope scope) {
        if (branch.condition() == null) {
            ValueVector values = branch.value().evaluate(scope);
            removeNulls(values, rows, scope.size());
            return values;
        }
        int[] listed = scope.rowLists().take(scope.size());
        int count = branch.condition().select(scope, listed, RowLists.listMarked(rows, scope.size(), listed));
        Arrays.fill(rows, 0, scope.size(), (byte) 0);
        RowLists.mark(listed, count, rows, 1);
        scope.rowLists().release();
        return branch.value().evaluate(scope);
    }

    private static void removeNulls(ValueVector values, byte[] rows, int size) {
        if (values.mayHaveNulls()) {
            for (int row = 0; row < size; row++) {
                rows[row] &= (byte) (values.isNull(row) ? 0 : 1);
            }
        }
    }
}
