package io.dstream.transforms.internal.function.expr;

import io.dstream.ColumnBuffer;
import io.dstream.RowException;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** A kernel applied to one or more expressions. */
public final class CallExpr implements BoundExpr {
    private final Type type;
    private final Kernel kernel;
    private final BoundExpr[] arguments;

    private CallExpr(Type type, Kernel kernel, BoundExpr[] arguments) {
        this.type = type;
        this.kernel = kernel;
        this.arguments = arguments;
    }

    /** Returns an expression that is null wherever an argument is. */
    public static BoundExpr of(Type type, Kernel kernel, BoundExpr... arguments) {
        Kernel propagating = batch -> {
            kernel.run(batch);
            batch.propagateNulls();
        };
        return seeingNulls(type, propagating, arguments);
    }

    /** Returns an expression whose kernel decides what becomes of nulls. With constant arguments it is a constant too. */
    public static BoundExpr seeingNulls(Type type, Kernel kernel, BoundExpr... arguments) {
        CallExpr call = new CallExpr(type, kernel, arguments);
        if (!Arrays.stream(arguments).allMatch(ConstantExpr.class::isInstance)) {
            return call;
        }
        try {
            return new ConstantExpr(
                    call.evaluate(new EvalScope("a constant", null)).column());
        } catch (RowException failure) {
            // A guard may yet keep every row from it.
            return call;
        }
    }

    @Override
    public Type type() {
        return type;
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
        kernel.run(batch);
        if (result instanceof StringColumnBuffer text) {
            TextGrowthLimit.check(batch, text.position());
        }
        for (ValueVector argument : values) {
            scope.release(argument);
        }
        return ValueVector.in(result);
    }
}
