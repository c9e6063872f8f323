package io.dstream.transforms.internal.function.expr;

/** Unwinds to the {@link ElementwiseExpr} that owns a scope, to have it take fewer elements at a time. */
final class TooManyElements extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient EvalScope elements;
    private final int fitting;

    TooManyElements(EvalScope elements, int fitting) {
        super(null, null, false, false);
        this.elements = elements;
        this.fitting = fitting;
    }

    /** Returns how many elements fit, or goes on unwinding if the scope is another. */
    int fittingIn(EvalScope scope) {
        if (scope != elements) {
            throw this;
        }
        return fitting;
    }
}
