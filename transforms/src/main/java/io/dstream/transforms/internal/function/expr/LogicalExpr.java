package io.dstream.transforms.internal.function.expr;

import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import java.util.Arrays;
import java.util.List;

/**
 * {@code and} or {@code or}, with three values. Each operand sees only the rows that those before it left undecided.
 *
 * @param decisive the value of an operand that settles a row, and is then the result
 * @param nullDecides whether a null settles a row too
 * @param operands the operands, all bools
 * @param canFail whether any of them can
 */
public record LogicalExpr(long decisive, boolean nullDecides, List<BoundExpr> operands, boolean canFail)
        implements BoundExpr {
    private LogicalExpr(long decisive, boolean nullDecides, List<BoundExpr> operands) {
        this(decisive, nullDecides, operands, operands.stream().anyMatch(BoundExpr::canFail));
    }

    public static BoundExpr and(List<BoundExpr> operands) {
        return new LogicalExpr(0, false, operands);
    }

    /** Returns an {@code and} for a reader that takes null as false, so that a null operand guards the rest too. */
    public static BoundExpr allTrue(List<BoundExpr> operands) {
        return new LogicalExpr(0, true, operands);
    }

    public static BoundExpr or(List<BoundExpr> operands) {
        return new LogicalExpr(1, false, operands);
    }

    public static BoundExpr not(BoundExpr operand) {
        return operand instanceof PredicateExpr predicate
                ? predicate.negate()
                : CallExpr.infallible(Type.BOOL, LogicalExpr::invert, operand);
    }

    private static void invert(KernelCall batch) {
        ValueVector values = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = values.longAt(row) ^ 1;
        }
    }

    @Override
    public Type type() {
        return Type.BOOL;
    }

    @Override
    public int select(EvalScope scope, int[] rows, int count) {
        if (decisive != 0) {
            return selectAny(scope, rows, count);
        }
        // Unless a null settles a row, the later operands must still get their chance to fail on it.
        return nullDecides || !canFail ? selectAll(scope, rows, count) : BoundExpr.super.select(scope, rows, count);
    }

    private int selectAll(EvalScope scope, int[] rows, int count) {
        int left = count;
        for (int index = 0; index < operands.size() && left > 0; index++) {
            left = operands.get(index).select(scope, rows, left);
        }
        return left;
    }

    private int selectAny(EvalScope scope, int[] rows, int count) {
        RowLists lists = scope.rowLists();
        int[] undecided = lists.takeCopy(rows, count);
        int left = count;
        for (int index = 0; index < operands.size() && left > 0; index++) {
            int[] passed = lists.takeCopy(undecided, left);
            left = lists.subtract(undecided, left, passed, operands.get(index).select(scope, passed, left));
            lists.release();
        }
        int kept = lists.subtract(rows, count, undecided, left);
        lists.release();
        return kept;
    }

    @Override
    public ValueVector evaluate(EvalScope scope) {
        int size = scope.size();
        LongColumnBuffer result = (LongColumnBuffer) scope.take(Type.BOOL);
        // Until the end, this marks the rows in which an operand was null.
        long[] out = result.resize(size);
        Arrays.fill(out, 0, size, 0);
        byte[] undecided = scope.openGuard();
        for (BoundExpr operand : operands) {
            ValueVector values = operand.evaluate(scope);
            narrow(values, undecided, out, size);
            scope.release(values);
        }
        scope.closeGuard();
        conclude(undecided, out, result);
        return ValueVector.in(result);
    }

    private void conclude(byte[] undecided, long[] out, LongColumnBuffer result) {
        for (int row = 0; row < result.size(); row++) {
            if ((out[row] & undecided[row]) != 0) {
                result.setNull(row);
            }
            out[row] = decisive ^ undecided[row];
        }
    }

    private void narrow(ValueVector values, byte[] undecided, long[] sawNull, int size) {
        if (!values.mayHaveNulls()) {
            for (int row = 0; row < size; row++) {
                undecided[row] &= (byte) (values.longAt(row) ^ decisive);
            }
            return;
        }
        long staysIfNull = nullDecides ? 0 : 1;
        for (int row = 0; row < size; row++) {
            boolean isNull = values.isNull(row);
            undecided[row] &= (byte) (isNull ? staysIfNull : values.longAt(row) ^ decisive);
            sawNull[row] |= isNull ? 1 : 0;
        }
    }
}
