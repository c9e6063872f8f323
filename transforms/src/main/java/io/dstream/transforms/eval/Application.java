package io.dstream.transforms.eval;

import io.dstream.ColumnBuffer;
import io.dstream.RowException;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** A kernel applied to one or more terms. */
final class Application implements Term {
    private final Type type;
    private final Kernel kernel;
    private final Term[] arguments;

    private Application(Type type, Kernel kernel, Term[] arguments) {
        this.type = type;
        this.kernel = kernel;
        this.arguments = arguments;
    }

    /** Returns a term that is null wherever an argument is. */
    static Term of(Type type, Kernel kernel, Term... arguments) {
        Kernel propagating = batch -> {
            kernel.run(batch);
            batch.propagateNulls();
        };
        return seeingNulls(type, propagating, arguments);
    }

    /** Returns a term whose kernel decides what becomes of nulls. With constant arguments it is a constant too. */
    static Term seeingNulls(Type type, Kernel kernel, Term... arguments) {
        Application application = new Application(type, kernel, arguments);
        if (!Arrays.stream(arguments).allMatch(Constant.class::isInstance)) {
            return application;
        }
        try {
            return new Constant(application.evaluate(new Scope("a constant")).column());
        } catch (RowException failure) {
            // A guard may yet keep every row from it.
            return application;
        }
    }

    @Override
    public Type type() {
        return type;
    }

    /** Follows first arguments in a loop, because {@code a + b + c + ...} is as deep on that side as it is long. */
    @Override
    public Values evaluate(Scope scope) {
        Deque<Application> waiting = new ArrayDeque<>();
        Term innermost = this;
        while (innermost instanceof Application application) {
            waiting.push(application);
            innermost = application.arguments[0];
        }
        Values values = innermost.evaluate(scope);
        for (Application application : waiting) {
            values = application.applyTo(values, scope);
        }
        return values;
    }

    private Values applyTo(Values first, Scope scope) {
        Values[] values = new Values[arguments.length];
        values[0] = first;
        for (int index = 1; index < values.length; index++) {
            values[index] = arguments[index].evaluate(scope);
        }
        ColumnBuffer result = scope.take(type);
        Batch batch = new Batch(scope, result, values);
        kernel.run(batch);
        if (result instanceof StringColumnBuffer text) {
            Growth.check(batch, text.position());
        }
        for (Values argument : values) {
            scope.release(argument);
        }
        return Values.in(result);
    }
}
