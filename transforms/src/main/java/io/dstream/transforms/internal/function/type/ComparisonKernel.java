package io.dstream.transforms.internal.function.type;

import io.dstream.Type;
import io.dstream.expr.Operator;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;

/**
 * The six comparisons, exact between any two types that measure the same thing.
 *
 * @param accepted a bit for each outcome that counts as true: less, equal and greater, from the lowest
 */
public record ComparisonKernel(int accepted) implements Kernel {
    public static ComparisonKernel of(Operator operator) {
        return new ComparisonKernel(
                switch (operator) {
                    case LESS -> 0b001;
                    case EQUAL -> 0b010;
                    case GREATER -> 0b100;
                    case LESS_OR_EQUAL -> 0b011;
                    case GREATER_OR_EQUAL -> 0b110;
                    case NOT_EQUAL -> 0b101;
                    default -> throw new IllegalArgumentException(operator + " is not a comparison.");
                });
    }

    public static BoundExpr bind(Operator operator, Operand left, Operand right) {
        if (operator != Operator.EQUAL && operator != Operator.NOT_EQUAL) {
            left.orderAgainst(right);
            right.orderAgainst(left);
        }
        Operand second = comparableWith(left, right);
        Operand first = comparableWith(second, left);
        if (!TypeRules.areComparable(first.type(), second.type())) {
            throw Coercion.mismatch("Cannot compare " + first.describe() + " with " + second.describe(), first, second);
        }
        return CallExpr.of(Type.BOOL, of(operator), first.bound(), second.bound());
    }

    /** Reads an operand, if it is a constant, as one to be compared with another. */
    public static Operand comparableWith(Operand other, Operand operand) {
        Operand read = Coercion.beside(operand, other);
        if (!(read.bound() instanceof ConstantExpr constant)
                || constant.isNull()
                || other.bound() instanceof ConstantExpr) {
            return read;
        }
        // Whoever writes 0.1 beside a float32 means the float32 that prints as 0.1.
        boolean meansFloat32 = other.type().equals(Type.FLOAT32) && read.type().isFloat();
        if (meansFloat32 && Casts.orNull(constant, Type.FLOAT32) instanceof ConstantExpr rounded && !rounded.isNull()) {
            return read.with(rounded);
        }
        // Two sides of one type take the fastest loop.
        boolean differs = !read.type().equals(other.type()) && TypeRules.areComparable(read.type(), other.type());
        return differs && Casts.exact(constant, other.type()) instanceof ConstantExpr same ? read.with(same) : read;
    }

    @Override
    public boolean canFail() {
        return false;
    }

    @Override
    public void run(KernelCall batch) {
        test(batch.argument(0), batch.argument(1), batch.longs(), batch.size());
    }

    /** Writes 1 for each row in which the comparison holds and 0 for the others, whether or not they are null. */
    public void test(ValueVector left, ValueVector right, long[] out, int size) {
        Type leftType = left.type();
        Type rightType = right.type();
        if (leftType.isNested()) {
            testNested(left, right, out, size);
        } else if (leftType.isDecimal() && !TypeRules.areStoredAlike(leftType, rightType)) {
            testDecimals(left, right, out, size);
        } else if (rank(leftType) > rank(rightType) || (rightType.isDecimal() && !leftType.isDecimal())) {
            new ComparisonKernel(Integer.reverse(accepted) >>> (Integer.SIZE - 3)).test(right, left, out, size);
        } else if (leftType.isHeldAsBytes()) {
            testStrings(left, right, out, size);
        } else if (leftType.isFloat()) {
            testFloats(left, right, out, size);
        } else if (rightType.isFloat()) {
            testIntegersWithFloats(left, right, out, size);
        } else if (rank(leftType) == rank(rightType)) {
            testLongs(left, right, out, size);
        } else if (TypeRules.isUint64(rightType)) {
            testSignedWithUnsigned(left, right, out, size);
        } else {
            testCoarseWithFine(left, right, out, size);
        }
    }

    /** Orders the types that compare with each other, so that each mixed loop is needed one way round only. */
    private static long rank(Type type) {
        if (TypeRules.isTime(type)) {
            return TypeRules.ticksPerDay(type);
        }
        return type.isFloat() ? 2 : TypeRules.isUint64(type) ? 1 : 0;
    }

    private long outcome(int sign) {
        return (accepted >> (sign + 1)) & 1;
    }

    private void testLongs(ValueVector left, ValueVector right, long[] out, int size) {
        long flip = TypeRules.isUint64(left.type()) ? Long.MIN_VALUE : 0;
        for (int row = 0; row < size; row++) {
            out[row] = outcome(ExactNumbers.compare(left.longAt(row) ^ flip, right.longAt(row) ^ flip));
        }
    }

    private void testNested(ValueVector left, ValueVector right, long[] out, int size) {
        for (int row = 0; row < size; row++) {
            out[row] = outcome(
                    NestedOrder.compare(left.column(), row & left.rowMask(), right.column(), row & right.rowMask()));
        }
    }

    private void testDecimals(ValueVector decimals, ValueVector others, long[] out, int size) {
        DecimalOrder order = new DecimalOrder();
        for (int row = 0; row < size; row++) {
            out[row] = outcome(order.compare(decimals, others, row));
        }
    }

    private void testFloats(ValueVector left, ValueVector right, long[] out, int size) {
        for (int row = 0; row < size; row++) {
            long leftKey = Doubles.orderKey(left.doubleAt(row));
            out[row] = outcome(ExactNumbers.compare(leftKey, Doubles.orderKey(right.doubleAt(row))));
        }
    }

    private void testStrings(ValueVector left, ValueVector right, long[] out, int size) {
        for (int row = 0; row < size; row++) {
            out[row] = outcome(Utf8Ranges.compare(
                    left.bytes(), left.start(row), left.end(row), right.bytes(), right.start(row), right.end(row)));
        }
    }

    private void testIntegersWithFloats(ValueVector integers, ValueVector floats, long[] out, int size) {
        boolean unsigned = TypeRules.isUint64(integers.type());
        for (int row = 0; row < size; row++) {
            out[row] = outcome(ExactNumbers.compare(integers.longAt(row), unsigned, floats.doubleAt(row)));
        }
    }

    private void testSignedWithUnsigned(ValueVector signed, ValueVector unsigned, long[] out, int size) {
        for (int row = 0; row < size; row++) {
            long right = unsigned.longAt(row);
            out[row] = outcome(right < 0 ? -1 : ExactNumbers.compare(signed.longAt(row), right));
        }
    }

    /** Divides the finer time, since multiplying the coarser could overflow. */
    private void testCoarseWithFine(ValueVector coarse, ValueVector fine, long[] out, int size) {
        long ratio = TypeRules.ticksPerDay(fine.type()) / TypeRules.ticksPerDay(coarse.type());
        for (int row = 0; row < size; row++) {
            long whole = Math.floorDiv(fine.longAt(row), ratio);
            int sign = ExactNumbers.compare(coarse.longAt(row), whole);
            out[row] = outcome(sign == 0 && whole * ratio != fine.longAt(row) ? -1 : sign);
        }
    }
}
