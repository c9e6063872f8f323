package io.dstream.transforms.internal.function.expr;

import io.dstream.Type;
import io.dstream.internal.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * One of several equal parts of the expressions of a step. It is computed where it is first needed, under the guards that are open
 * there, and again only for a row that those kept out. So it fails just where it would alone.
 *
 * @param bound the part
 * @param latest what it shares with its equals
 */
public record SharedExpr(BoundExpr bound, Latest latest) implements BoundExpr {
    /** The values that one of the equal parts computed last, which stay in a buffer of its scope. */
    public static final class Latest {
        private @Nullable ValueVector values;
        private @Nullable EvalScope owner;
        private long generation;

        /** 1 for each row that the values are right for. */
        private byte[] known = {};

        /** Drops the values, which a scope cannot tell to be stale unless they are its own. */
        public void forget() {
            values = null;
        }

        private ValueVector get(BoundExpr bound, EvalScope scope) {
            if (values != null && owner != null && generation == owner.generation()) {
                if (scope.letsThroughOnly(known)) {
                    return values;
                }
                if (owner == scope) {
                    // Guards nest, so whoever read these values has closed its guard, and is done with them.
                    scope.release(values);
                }
            }
            forget();
            ValueVector computed = bound.evaluate(scope);
            known = Scratch.atLeast(known, scope.size());
            System.arraycopy(scope.activeRows(), 0, known, 0, scope.size());
            owner = scope;
            generation = scope.generation();
            values = computed;
            return computed;
        }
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
        return latest.get(bound, scope).lent();
    }
}
