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
 */
public record LogicalExpr(long decisive, boolean nullDecides, List<BoundExpr> operands) implements BoundExpr {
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
        return CallExpr.infallible(Type.BOOL, LogicalExpr::invert, operand);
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
    public boolean canFail() {
        return operands.stream().anyMatch(BoundExpr::canFail);
    }

    @Override
    public ValueVector evaluate(EvalScope scope) {
        int size = scope.size();
        LongColumnBuffer result = (LongColumnBuffer) scope.take(Type.BOOL);
        // Until the last loop, this marks the rows in which an operand was null.
        long[] out = result.resize(size);
        Arrays.fill(out, 0, size, 0);
        byte[] undecided = scope.openGuard();
        for (BoundExpr operand : operands) {
            ValueVector values = operand.evaluate(scope);
            narrow(values, undecided, out, size);
            scope.release(values);
        }
        scope.closeGuard();
        for (int row = 0; row < size; row++) {
            if ((out[row] & undecided[row]) != 0) {
                result.setNull(row);
            }
            out[row] = decisive ^ undecided[row];
        }
        return ValueVector.in(result);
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
