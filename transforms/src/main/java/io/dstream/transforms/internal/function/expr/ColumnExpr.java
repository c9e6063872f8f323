package io.dstream.transforms.internal.function.expr;

import io.dstream.Type;

/** A column of the scope. */
public record ColumnExpr(int position, Type type) implements BoundExpr {
    @Override
    public ValueVector evaluate(EvalScope scope) {
        return ValueVector.of(scope.column(position));
    }

    @Override
    public boolean canFail() {
        return false;
    }
}
