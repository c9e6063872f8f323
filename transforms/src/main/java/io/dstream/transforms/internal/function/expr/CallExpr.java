package io.dstream.transforms.internal.function.expr;

import io.dstream.ColumnBuffer;
import io.dstream.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A kernel applied to one or more expressions. */
public final class CallExpr implements BoundExpr {
    private final Type type;
    private final Kernel kernel;
    private final BoundExpr[] arguments;
    private final boolean propagatesNulls;
    private final boolean canFail;
    private final @Nullable EntryResults entryResults;

    private CallExpr(Type type, Kernel kernel, boolean propagatesNulls, BoundExpr[] arguments) {
        this.type = type;
        this.kernel = kernel;
        this.propagatesNulls = propagatesNulls;
        this.arguments = arguments;
        boolean fallible = kernel.canFail();
        for (BoundExpr argument : arguments) {
            fallible |= argument.canFail();
        }
        this.canFail = fallible;
        this.entryResults = propagatesNulls ? EntryResults.of(arguments) : null;
    }

    /** Returns an expression that is null wherever an argument is. With constant arguments it is a constant too. */
    public static BoundExpr of(Type type, Kernel kernel, BoundExpr... arguments) {
        return ConstantExpr.fold(new CallExpr(type, kernel, true, arguments), arguments);
    }

    /** Does the same for a kernel that no value can make fail. */
    public static BoundExpr infallible(Type type, Kernel kernel, BoundExpr... arguments) {
        return of(type, Kernel.infallible(kernel), arguments);
    }

    /** Returns an expression whose kernel decides what becomes of nulls. */
    public static BoundExpr seeingNulls(Type type, Kernel kernel, BoundExpr... arguments) {
        return ConstantExpr.fold(new CallExpr(type, kernel, false, arguments), arguments);
    }

    /** Does the same for a kernel that must run only for the rows that need it, even with constant arguments. */
    public static BoundExpr unfolded(Type type, Kernel kernel, BoundExpr... arguments) {
        return new CallExpr(type, kernel, false, arguments);
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public boolean canFail() {
        return canFail;
    }

    /** Follows first arguments in a loop, because {@code a + b + c + ...} is as deep on that side as it is long. */
    @Override
    public ValueVector evaluate(EvalScope scope) {
        Deque<CallExpr> waiting = new ArrayDeque<>();
        BoundExpr innermost = this;
        while (innermost instanceof CallExpr call) {
            waiting.push(call);
            innermost = call.arguments[0];
        }
        ValueVector values = innermost.evaluate(scope);
        for (CallExpr call : waiting) {
            values = call.applyTo(values, scope);
        }
        return values;
    }

    private ValueVector applyTo(ValueVector first, EvalScope scope) {
        ValueVector[] values = new ValueVector[arguments.length];
        values[0] = first;
        for (int index = 1; index < values.length; index++) {
            values[index] = arguments[index].evaluate(scope);
        }
        ColumnBuffer result = scope.take(type);
        KernelCall batch = new KernelCall(scope, result, values);
        if (entryResults == null || !entryResults.run(kernel, values, scope, result)) {
            kernel.run(batch);
        }
        if (propagatesNulls) {
            batch.propagateNulls();
        }
        scope.release(values);
        return ValueVector.in(result);
    }
}
