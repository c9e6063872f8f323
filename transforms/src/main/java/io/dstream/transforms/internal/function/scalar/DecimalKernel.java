package io.dstream.transforms.internal.function.scalar;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.expr.Operator;
import io.dstream.internal.text.Int128;
import io.dstream.internal.union.CommonType;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.DecimalTypes;
import java.math.BigInteger;

/** Exact arithmetic on decimals, and on a decimal with an integer. An overflow fails, and a division by zero is null. */
final class DecimalKernel implements Kernel {
    private final Operator operator;
    private final boolean canFail;
    private final Int128 left = new Int128();
    private final Int128 right = new Int128();

    private DecimalKernel(Operator operator, boolean canFail) {
        this.operator = operator;
        this.canFail = canFail;
    }

    /** Applies an operator other than {@code /}. Where the result is held as longs, no operand can overflow it. */
    static BoundExpr bind(Operator operator, BoundExpr left, BoundExpr right) {
        Type result = resultType(operator, left.type(), right.type());
        if (result.isHeldAsBytes() || operator == Operator.FLOOR_DIVIDE) {
            boolean canFail = operator == Operator.FLOOR_DIVIDE || result.precision() == Type.MAX_PRECISION;
            return CallExpr.of(result, new DecimalKernel(operator, canFail), left, right);
        }
        return operator == Operator.MULTIPLY
                ? Arithmetic.integers(operator, result, left, right)
                : Arithmetic.integers(operator, result, inScaleOf(result, left), inScaleOf(result, right));
    }

    private static BoundExpr inScaleOf(Type result, BoundExpr bound) {
        int places = result.scale() - bound.type().scale();
        return places == 0
                ? bound
                : Arithmetic.integers(
                        Operator.MULTIPLY,
                        result,
                        bound,
                        ConstantExpr.of(BigInteger.TEN.pow(places).longValueExact()));
    }

    private static Type resultType(Operator operator, Type left, Type right) {
        if (operator == Operator.MULTIPLY && left.scale() + right.scale() > Type.MAX_PRECISION) {
            throw new PlanException("The product of " + left.withArticle() + " and " + right.withArticle()
                    + " would have more than 38 digits after the point. Round one first, or cast it to float64.");
        }
        return switch (operator) {
            case MULTIPLY ->
                CommonType.decimal(
                        CommonType.wholeDigits(left) + CommonType.wholeDigits(right), left.scale() + right.scale());
            case FLOOR_DIVIDE -> CommonType.decimal(CommonType.wholeDigits(left) + right.scale() + 1, 0);
            case MODULO -> DecimalTypes.common(left, right, 0);
            default -> DecimalTypes.common(left, right, 1);
        };
    }

    @Override
    public boolean canFail() {
        return canFail;
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector first = batch.argument(0);
        ValueVector second = batch.argument(1);
        int scale = Math.max(first.type().scale(), second.type().scale());
        int leftShift = operator == Operator.MULTIPLY ? 0 : scale - first.type().scale();
        int rightShift =
                operator == Operator.MULTIPLY ? 0 : scale - second.type().scale();
        boolean divides = operator == Operator.FLOOR_DIVIDE || operator == Operator.MODULO;
        for (int row = 0; row < batch.size(); row++) {
            boolean fits = first.unscaledAt(row, left).shift(leftShift);
            fits &= second.unscaledAt(row, right).shift(rightShift);
            if (fits && divides && (right.high() | right.low()) == 0) {
                batch.result().appendNull();
            } else if (!batch.appendExact(left, fits && combine())) {
                IntegerKernel.overflow(operator, batch, row);
            }
        }
    }

    private boolean combine() {
        return switch (operator) {
            case ADD -> left.add(right.high(), right.low());
            case SUBTRACT -> left.add(right.negate().high(), right.low());
            case MULTIPLY -> left.multiply(right.high(), right.low());
            default -> divide(operator == Operator.MODULO);
        };
    }

    private boolean divide(boolean wantsRemainder) {
        if (left.fitsLong() && right.fitsLong() && left.low() != Long.MIN_VALUE) {
            left.set(wantsRemainder ? Math.floorMod(left.low(), right.low()) : Math.floorDiv(left.low(), right.low()));
            return true;
        }
        BigInteger divisor = right.toBigInteger();
        BigInteger[] parts = left.toBigInteger().divideAndRemainder(divisor);
        if (parts[1].signum() == -divisor.signum()) {
            parts = new BigInteger[] {parts[0].subtract(BigInteger.ONE), parts[1].add(divisor)};
        }
        BigInteger result = parts[wantsRemainder ? 1 : 0];
        left.set(result.shiftRight(Long.SIZE).longValue(), result.longValue());
        return true;
    }
}
