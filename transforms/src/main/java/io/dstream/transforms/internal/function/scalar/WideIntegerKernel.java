package io.dstream.transforms.internal.function.scalar;

import io.dstream.Type;
import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;

/**
 * Arithmetic with a uint64 on one side or both. It works on signs and unsigned magnitudes, which hold every operand, so
 * that a row fails only if its true result does not fit.
 */
final class WideIntegerKernel implements Kernel {
    private final Operator operator;

    // The result of the latest row.
    private boolean negative;
    private long magnitude;

    WideIntegerKernel(Operator operator) {
        this.operator = operator;
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector left = batch.argument(0);
        ValueVector right = batch.argument(1);
        boolean leftSigned = !TypeRules.isUint64(left.type());
        boolean rightSigned = !TypeRules.isUint64(right.type());
        boolean divides = operator == Operator.FLOOR_DIVIDE || operator == Operator.MODULO;
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            long first = left.longAt(row);
            long second = right.longAt(row);
            boolean secondNegative = rightSigned && second < 0;
            negative = leftSigned && first < 0;
            magnitude = negative ? -first : first;
            if (divides && second == 0) {
                batch.setNull(row);
            } else if (apply(secondNegative, secondNegative ? -second : second) && fits(batch.resultType())) {
                out[row] = signed();
            } else {
                IntegerKernel.overflow(operator, batch, row);
            }
        }
    }

    private long signed() {
        return negative ? -magnitude : magnitude;
    }

    private boolean fits(Type type) {
        boolean readsAsNegative = !TypeRules.isUint64(type) && signed() < 0;
        return magnitude == 0 || (readsAsNegative == negative && type.holds(signed()));
    }

    /** Tells whether the magnitude of the result fits 64 bits. */
    private boolean apply(boolean otherNegative, long other) {
        return switch (operator) {
            case ADD -> add(otherNegative, other);
            case SUBTRACT -> add(!otherNegative, other);
            case MULTIPLY -> multiply(otherNegative, other);
            default -> divide(otherNegative, other);
        };
    }

    private boolean add(boolean otherNegative, long other) {
        if (negative == otherNegative) {
            magnitude += other;
            return Long.compareUnsigned(magnitude, other) >= 0;
        }
        boolean otherIsLarger = Long.compareUnsigned(magnitude, other) < 0;
        magnitude = otherIsLarger ? other - magnitude : magnitude - other;
        negative ^= otherIsLarger;
        return true;
    }

    private boolean multiply(boolean otherNegative, long other) {
        long high = Math.multiplyHigh(magnitude, other) + ((magnitude >> 63) & other) + ((other >> 63) & magnitude);
        magnitude *= other;
        negative ^= otherNegative;
        return high == 0;
    }

    private boolean divide(boolean otherNegative, long other) {
        long quotient = Long.divideUnsigned(magnitude, other);
        long remainder = magnitude - quotient * other;
        boolean roundsAway = negative != otherNegative && remainder != 0;
        if (operator == Operator.MODULO) {
            magnitude = roundsAway ? other - remainder : remainder;
            negative = otherNegative;
        } else {
            magnitude = roundsAway ? quotient + 1 : quotient;
            negative ^= otherNegative;
        }
        return true;
    }
}
