package io.dstream.transforms.internal.function.expr;

import io.dstream.Type;
import org.jspecify.annotations.Nullable;

/**
 * A part that an expression has several times. It is computed where it is first needed, under the guards that are open there, and
 * again only for a row that those kept out. So it fails just where its copies would.
 */
public final class SharedExpr implements BoundExpr {
    private final BoundExpr bound;
    private @Nullable ValueVector values;
    private long generation = -1;

    /** 1 for each row that the values are right for. */
    private byte[] known = {};

    public SharedExpr(BoundExpr bound) {
        this.bound = bound;
    }

    @Override
    public Type type() {
        return bound.type();
    }

    @Override
    public boolean canFail() {
        return bound.canFail();
    }

    @Override
    public ValueVector evaluate(EvalScope scope) {
        if (values != null && generation == scope.generation()) {
            if (scope.letsThroughOnly(known)) {
                return values.lent();
            }
            // Guards nest, so whoever read these values has closed its guard, and is done with them.
            scope.release(values);
        }
        values = null;
        ValueVector computed = bound.evaluate(scope);
        known = known.length < scope.size() ? new byte[scope.activeRows().length] : known;
        System.arraycopy(scope.activeRows(), 0, known, 0, scope.size());
        generation = scope.generation();
        values = computed;
        return computed.lent();
    }
}
