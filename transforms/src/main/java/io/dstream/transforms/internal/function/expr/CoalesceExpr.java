package io.dstream.transforms.internal.function.expr;

import io.dstream.ColumnBuffer;
import io.dstream.Type;
import java.util.List;

/**
 * {@code coalesce}: each value sees only the rows in which all before it are null.
 *
 * @param values the values, all of one type
 */
public record CoalesceExpr(List<BoundExpr> values) implements BoundExpr {
    @Override
    public Type type() {
        return values.get(0).type();
    }

    @Override
    public boolean canFail() {
        return values.stream().anyMatch(BoundExpr::canFail);
    }

    @Override
    public ValueVector evaluate(EvalScope scope) {
        ValueVector latest = values.get(0).evaluate(scope);
        if (!latest.mayHaveNulls() && !latest.isSingle()) {
            return latest;
        }
        ColumnBuffer result = scope.take(type());
        BranchMerger merge = new BranchMerger(result, scope);
        int[] missing = scope.rowLists().take(scope.size());
        int count = scope.listActiveRows(missing);
        for (int next = 1; next < values.size() && latest.mayHaveNulls(); next++) {
            merge.addIgnoringNulls(latest, missing, count);
            count = RowLists.keepNulls(latest, missing, count);
            if (count == 0) {
                break;
            }
            scope.release(latest);
            latest = scope.evaluateFor(values.get(next), missing, count);
        }
        merge.add(latest, missing, count);
        scope.release(latest);
        merge.finish();
        scope.rowLists().release();
        return ValueVector.in(result);
    }
}
