package io.dstream.transforms.internal.function.scalar;

import io.dstream.Type;
import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CastAdvice;
import java.math.BigInteger;

/** Arithmetic on signed longs. An overflow fails, and a division by zero is null. */
record IntegerKernel(Operator operator, boolean canFail) implements Kernel {
    /** Returns the kernel for two operands, which cannot fail if their types or constant values rule an overflow out. */
    static IntegerKernel of(Operator operator, Type result, BoundExpr left, BoundExpr right) {
        BigInteger largest = switch (operator) {
            case ADD, SUBTRACT -> magnitude(left).add(magnitude(right));
            case MULTIPLY -> magnitude(left).multiply(magnitude(right));
            case FLOOR_DIVIDE ->
                right instanceof ConstantExpr divisor && divisor.values().longAt(0) != -1
                        ? BigInteger.ZERO
                        : magnitude(left);
            default -> BigInteger.ZERO;
        };
        // A decimal result was given all the digits that it could need.
        boolean fits = result.isDecimal() || (result.holds(Long.MIN_VALUE) && largest.bitLength() < Long.SIZE);
        return new IntegerKernel(operator, !fits);
    }

    private static BigInteger magnitude(BoundExpr operand) {
        if (operand instanceof ConstantExpr constant) {
            return BigInteger.valueOf(constant.values().longAt(0)).abs();
        }
        return BigInteger.valueOf(operand.type().lowest())
                .abs()
                .max(BigInteger.valueOf(operand.type().highest()));
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector left = batch.argument(0);
        ValueVector right = batch.argument(1);
        long[] out = batch.longs();
        switch (operator) {
            case ADD -> add(left, right, out, batch);
            case SUBTRACT -> subtract(left, right, out, batch);
            case MULTIPLY -> multiply(left, right, out, batch);
            default -> divide(left, right, out, batch);
        }
        Type type = batch.resultType();
        if (TypeRules.isDate(type) || TypeRules.isTimeOfDay(type)) {
            for (int row = 0; row < batch.size(); row++) {
                if (!type.holds(out[row])) {
                    overflow(operator, batch, row);
                }
            }
        }
    }

    private void add(ValueVector left, ValueVector right, long[] out, KernelCall batch) {
        for (int row = 0; row < batch.size(); row++) {
            long first = left.longAt(row);
            long second = right.longAt(row);
            long sum = first + second;
            out[row] = sum;
            if (((first ^ sum) & (second ^ sum)) < 0) {
                overflow(operator, batch, row);
            }
        }
    }

    private void subtract(ValueVector left, ValueVector right, long[] out, KernelCall batch) {
        for (int row = 0; row < batch.size(); row++) {
            long first = left.longAt(row);
            long second = right.longAt(row);
            long difference = first - second;
            out[row] = difference;
            if (((first ^ second) & (first ^ difference)) < 0) {
                overflow(operator, batch, row);
            }
        }
    }

    private void multiply(ValueVector left, ValueVector right, long[] out, KernelCall batch) {
        for (int row = 0; row < batch.size(); row++) {
            long first = left.longAt(row);
            long second = right.longAt(row);
            long product = first * second;
            out[row] = product;
            if (Math.multiplyHigh(first, second) != product >> 63) {
                overflow(operator, batch, row);
            }
        }
    }

    private void divide(ValueVector left, ValueVector right, long[] out, KernelCall batch) {
        boolean wantsRemainder = operator == Operator.MODULO;
        for (int row = 0; row < batch.size(); row++) {
            long dividend = left.longAt(row);
            long divisor = right.longAt(row);
            if (divisor == 0) {
                batch.setNull(row);
            } else if (wantsRemainder) {
                out[row] = Math.floorMod(dividend, divisor);
            } else if (dividend == Long.MIN_VALUE && divisor == -1) {
                overflow(operator, batch, row);
            } else {
                out[row] = Math.floorDiv(dividend, divisor);
            }
        }
    }

    /** Fails, if the row matters. */
    static void overflow(Operator operator, KernelCall batch, int row) {
        if (batch.matters(row)) {
            Type type = batch.resultType();
            throw batch.failure(
                    row,
                    batch.argument(0).shown(row) + " " + operator.symbol() + " "
                            + batch.argument(1).shown(row) + " overflows " + type + ". "
                            + (TypeRules.isNumeric(type) ? CastAdvice.WIDEN : "Filter such rows out first."));
        }
    }
}
