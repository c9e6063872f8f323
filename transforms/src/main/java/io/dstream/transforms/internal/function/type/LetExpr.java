package io.dstream.transforms.internal.function.type;

import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.ColumnExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.EvalScope;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Computes an operand once for an expression that uses it several times, as {@code between} does. */
public record LetExpr(BoundExpr value, BoundExpr body, Reference reference) implements BoundExpr {
    /** Returns the expression that a function builds on a stand-in for the operand. It must not be the stand-in itself. */
    public static BoundExpr of(Operand operand, Function<Operand, BoundExpr> body) {
        if (operand.bound() instanceof ConstantExpr || operand.bound() instanceof ColumnExpr) {
            return body.apply(operand);
        }
        Reference reference = new Reference(operand.type());
        return new LetExpr(operand.bound(), body.apply(operand.with(reference)), reference);
    }

    @Override
    public Type type() {
        return body.type();
    }

    @Override
    public boolean canFail() {
        return value.canFail() || body.canFail();
    }

    @Override
    public ValueVector evaluate(EvalScope scope) {
        ValueVector values = value.evaluate(scope);
        reference.values = values.lent();
        ValueVector result = body.evaluate(scope);
        scope.release(values);
        return result;
    }

    @Override
    public int select(EvalScope scope, int[] rows, int count) {
        ValueVector values = scope.evaluateFor(value, rows, count);
        reference.values = values.lent();
        int kept = body.select(scope, rows, count);
        scope.release(values);
        return kept;
    }

    static final class Reference implements BoundExpr {
        private final Type type;
        private @Nullable ValueVector values;

        Reference(Type type) {
            this.type = type;
        }

        @Override
        public Type type() {
            return type;
        }

        @Override
        public boolean canFail() {
            return false;
        }

        @Override
        public ValueVector evaluate(EvalScope scope) {
            return Objects.requireNonNull(values);
        }
    }
}
