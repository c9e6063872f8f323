package io.dstream.transforms.eval;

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
record Choice(List<Branch> branches, Term otherwise) implements Term {
    /** Accepts the rows in which its condition is true or, without one, those in which its value is not null. */
    record Branch(@Nullable Term condition, Term value) {}

    /** Returns a term that has a value for every row, even if it is a constant. */
    static Term spread(Term term) {
        return term instanceof Constant ? new Choice(List.of(), term) : term;
    }

    @Override
    public Type type() {
        return otherwise.type();
    }

    @Override
    public Values evaluate(Scope scope) {
        ColumnBuffer result = scope.take(type());
        Blend merge = new Blend(result, scope.size());
        byte[] remaining = scope.openGuard();
        for (Branch branch : branches) {
            byte[] accepted = scope.openGuard();
            Values values = narrowAndEvaluate(branch, accepted, scope);
            merge.add(values, accepted);
            scope.release(values);
            scope.closeGuard();
            for (int row = 0; row < scope.size(); row++) {
                remaining[row] ^= accepted[row];
            }
        }
        Values rest = otherwise.evaluate(scope);
        merge.add(rest, remaining);
        scope.release(rest);
        scope.closeGuard();
        return Values.in(result);
    }

    private static Values narrowAndEvaluate(Branch branch, byte[] rows, Scope scope) {
        if (branch.condition() == null) {
            Values values = branch.value().evaluate(scope);
            removeNulls(values, rows, scope.size());
            return values;
        }
        Values condition = branch.condition().evaluate(scope);
        removeNulls(condition, rows, scope.size());
        for (int row = 0; row < scope.size(); row++) {
            rows[row] &= (byte) condition.longAt(row);
        }
        scope.release(condition);
        return branch.value().evaluate(scope);
    }

    private static void removeNulls(Values values, byte[] rows, int size) {
        if (values.mayHaveNulls()) {
            for (int row = 0; row < size; row++) {
                rows[row] &= (byte) (values.isNull(row) ? 0 : 1);
            }
        }
    }
}
