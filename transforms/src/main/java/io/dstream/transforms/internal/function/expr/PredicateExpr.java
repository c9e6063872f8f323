package io.dstream.transforms.internal.function.expr;

import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import java.util.Arrays;

/** A {@link SelectionKernel}, or its opposite, applied to expressions. It is null wherever an argument is. */
public final class PredicateExpr implements BoundExpr {
    private final SelectionKernel kernel;
    private final boolean negated;
    private final BoundExpr[] arguments;

    private PredicateExpr(SelectionKernel kernel, boolean negated, BoundExpr[] arguments) {
        this.kernel = kernel;
        this.negated = negated;
        this.arguments = arguments;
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
        return Arrays.stream(arguments).anyMatch(BoundExpr::canFail);
    }

    @Override
    public int select(EvalScope scope, int[] rows, int count) {
        ValueVector[] values = new ValueVector[arguments.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = scope.evaluateFor(arguments[index], rows, count);
        }
        int present = removeNulls(values, rows, count);
        int kept;
        if (negated) {
            RowLists lists = scope.rowLists();
            int[] passed = lists.takeCopy(rows, present);
            kept = lists.subtract(rows, present, passed, kernel.select(values, passed, present));
            lists.release();
        } else {
            kept = kernel.select(values, rows, present);
        }
        scope.release(values);
        return kept;
    }

    @Override
    public ValueVector evaluate(EvalScope scope) {
        ValueVector[] values = new ValueVector[arguments.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = arguments[index].evaluate(scope);
        }
        int[] rows = scope.rowLists().take(scope.size());
        int active = RowLists.listMarked(scope.activeRows(), scope.size(), rows);
        int passed = kernel.select(values, rows, removeNulls(values, rows, active));
        LongColumnBuffer result = (LongColumnBuffer) scope.take(Type.BOOL);
        write(rows, passed, result.resize(scope.size()), scope.size());
        new KernelCall(scope, result, values).propagateNulls();
        scope.rowLists().release();
        scope.release(values);
        return ValueVector.in(result);
    }

    private void write(int[] passed, int count, long[] out, int size) {
        long otherwise = negated ? 1 : 0;
        Arrays.fill(out, 0, size, otherwise);
        for (int index = 0; index < count; index++) {
            out[passed[index]] = otherwise ^ 1;
        }
    }

    private static int removeNulls(ValueVector[] values, int[] rows, int count) {
        int left = count;
        for (ValueVector argument : values) {
            left = RowLists.removeNulls(argument, rows, left);
        }
        return left;
    }
}
