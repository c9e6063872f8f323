package io.dstream.transforms.eval;

import io.dstream.Type;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Computes an operand once for a term that uses it several times, as {@code between} does. */
final class Shared implements Term {
    private final Term value;
    private final Term body;
    private final Reference reference;

    private Shared(Term value, Term body, Reference reference) {
        this.value = value;
        this.body = body;
        this.reference = reference;
    }

    /** Returns the term that a function builds on a stand-in for the operand. It must not be the stand-in itself. */
    static Term of(Operand operand, Function<Operand, Term> body) {
        if (operand.term() instanceof Constant) {
            return body.apply(operand);
        }
        Reference reference = new Reference(operand.type());
        return new Shared(operand.term(), body.apply(operand.with(reference)), reference);
    }

    @Override
    public Type type() {
        return body.type();
    }

    @Override
    public Values evaluate(Scope scope) {
        Values values = value.evaluate(scope);
        reference.values = values.lent();
        Values result = body.evaluate(scope);
        scope.release(values);
        return result;
    }

    private static final class Reference implements Term {
        private final Type type;
        private @Nullable Values values;

        Reference(Type type) {
            this.type = type;
        }

        @Override
        public Type type() {
            return type;
        }

        @Override
        public Values evaluate(Scope scope) {
            return Objects.requireNonNull(values);
        }
    }
}
