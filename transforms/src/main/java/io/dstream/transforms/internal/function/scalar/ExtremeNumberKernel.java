package io.dstream.transforms.internal.function.scalar;

import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;

/** {@code least} or {@code greatest} of two values held as longs or doubles. It skips a null, and keeps the first of equals. */
record ExtremeNumberKernel(boolean isGreatest) implements Kernel {
    @Override
    public boolean canFail() {
        return false;
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector first = batch.argument(0);
        ValueVector second = batch.argument(1);
        long flip = (isGreatest ? 0 : -1) ^ (TypeRules.isUint64(first.type()) ? Long.MIN_VALUE : 0);
        if (first.type().isFloat()) {
            pickFloats(first, second, flip, batch.doubles(), batch.size());
        } else {
            pickLongs(first, second, flip, batch.longs(), batch.size());
        }
        if (first.column().mayHaveNulls() && second.column().mayHaveNulls()) {
            for (int row = 0; row < batch.size(); row++) {
                if (first.isNull(row) && second.isNull(row)) {
                    batch.setNull(row);
                }
            }
        }
    }

    private static void pickLongs(ValueVector first, ValueVector second, long flip, long[] out, int size) {
        for (int row = 0; row < size; row++) {
            long one = first.longAt(row);
            long other = second.longAt(row);
            long takesOther = secondWins(first, second, row, one ^ flip, other ^ flip);
            out[row] = one ^ ((one ^ other) & takesOther);
        }
    }

    private static void pickFloats(ValueVector first, ValueVector second, long flip, double[] out, int size) {
        for (int row = 0; row < size; row++) {
            double one = first.doubleAt(row);
            double other = second.doubleAt(row);
            long takesOther =
                    secondWins(first, second, row, Doubles.orderKey(one) ^ flip, Doubles.orderKey(other) ^ flip);
            long bits = Double.doubleToRawLongBits(one);
            out[row] = Double.longBitsToDouble(bits ^ ((bits ^ Double.doubleToRawLongBits(other)) & takesOther));
        }
    }

    /** Returns all bits or none, since a branch on the greater key would be mispredicted. */
    private static long secondWins(ValueVector first, ValueVector second, int row, long firstKey, long secondKey) {
        long isGreater = ExactNumbers.compare(firstKey, secondKey) >> 1;
        return (isGreater | (first.isNull(row) ? -1 : 0)) & (second.isNull(row) ? 0 : -1);
    }
}
