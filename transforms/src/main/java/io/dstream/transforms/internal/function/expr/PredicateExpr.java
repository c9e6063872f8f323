package io.dstream.transforms.internal.function.expr;

import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A {@link SelectionKernel}, or its opposite, applied to expressions. It is null wherever an argument is. */
public final class PredicateExpr implements BoundExpr {
    private final SelectionKernel kernel;
    private final boolean negated;
    private final BoundExpr[] arguments;
    private final @Nullable EntryResults entryResults;

    private PredicateExpr(SelectionKernel kernel, boolean negated, BoundExpr[] arguments) {
        this.kernel = kernel;
        this.negated = negated;
        this.arguments = arguments;
        this.entryResults = EntryResults.of(arguments);
    }

    /** Returns the test, which with constant arguments is a constant too. */
    public static BoundExpr of(SelectionKernel kernel, BoundExpr... arguments) {
        return ConstantExpr.fold(new PredicateExpr(kernel, false, arguments), arguments);
    }

    BoundExpr negate() {
        return new PredicateExpr(kernel, !negated, arguments);
    }

    @Override
    public Type type() {
        return Type.BOOL;
    }

    @Override
    public boolean canFail() {
        for (BoundExpr argument : arguments) {
            if (argument.canFail()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public int select(EvalScope scope, int[] rows, int count) {
        ValueVector[] values = new ValueVector[arguments.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = scope.evaluateFor(arguments[index], rows, count);
        }
        int kept = narrow(values, rows, count);
        scope.release(values);
        return kept;
    }

    @Override
    public ValueVector evaluate(EvalScope scope) {
        ValueVector[] values = new ValueVector[arguments.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = arguments[index].evaluate(scope);
        }
        LongColumnBuffer result = (LongColumnBuffer) scope.take(Type.BOOL);
        long[] out = result.resize(scope.size());
        if (!kernel.testAll(values, negated, out, scope.size())) {
            int[] rows = scope.rowLists().take(scope.size());
            write(rows, narrow(values, rows, scope.listActiveRows(rows)), out, scope.size());
            scope.rowLists().release();
        }
        new KernelCall(scope, result, values).propagateNulls();
        scope.release(values);
        return ValueVector.in(result);
    }

    private int narrow(ValueVector[] values, int[] rows, int count) {
        SelectionKernel fastest = entryResults == null ? kernel : entryResults.test(kernel, values, count);
        return RowLists.select(fastest, negated, values, rows, RowLists.removeNulls(rows, count, values));
    }

    private static void write(int[] passed, int count, long[] out, int size) {
        Arrays.fill(out, 0, size, 0);
        for (int index = 0; index < count; index++) {
            out[passed[index]] = 1;
        }
    }
}
