package io.dstream.transforms.eval;

import io.dstream.Doubles;
import io.dstream.Type;
import io.dstream.expr.Operator;

/**
 * The six comparisons, exact between any two types that measure the same thing.
 *
 * @param accepted a bit for each outcome that counts as true: less, equal and greater, from the lowest
 */
record Comparison(int accepted) implements Kernel {
    static Comparison of(Operator operator) {
        return new Comparison(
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

    static Term bind(Operator operator, Operand left, Operand right) {
        if (operator != Operator.EQUAL && operator != Operator.NOT_EQUAL) {
            left.orderAgainst(right);
            right.orderAgainst(left);
        }
        Operand second = comparableWith(left, right);
        Operand first = comparableWith(second, left);
        if (!Types.areComparable(first.type(), second.type())) {
            throw Coercion.mismatch("Cannot compare " + first.describe() + " with " + second.describe(), first, second);
        }
        return Application.of(Type.BOOL, of(operator), first.term(), second.term());
    }

    /** Reads an operand, if it is a constant, as one to be compared with another. */
    static Operand comparableWith(Operand other, Operand operand) {
        Operand read = Coercion.beside(operand, other);
        if (!(read.term() instanceof Constant constant) || constant.isNull() || other.term() instanceof Constant) {
            return read;
        }
        // Whoever writes 0.1 beside a float32 means the float32 that prints as 0.1.
        boolean meansFloat32 = other.type().equals(Type.FLOAT32) && read.type().isFloat();
        if (meansFloat32 && Casts.orNull(constant, Type.FLOAT32) instanceof Constant rounded && !rounded.isNull()) {
            return read.with(rounded);
        }
        // Two sides of one type take the fastest loop.
        boolean differs = !read.type().equals(other.type()) && Types.areComparable(read.type(), other.type());
        return differs && Casts.exact(constant, other.type()) instanceof Constant same ? read.with(same) : read;
    }

    @Override
    public void run(Batch batch) {
        test(batch.argument(0), batch.argument(1), batch.longs(), batch.size());
    }

    /** Writes 1 for each row in which the comparison holds and 0 for the others, whether or not they are null. */
    void test(Values left, Values right, long[] out, int size) {
        Type leftType = left.type();
        Type rightType = right.type();
        if (leftType.isNested()) {
            testNested(left, right, out, size);
        } else if (leftType.isDecimal() && !Types.areStoredAlike(leftType, rightType)) {
            testDecimals(left, right, out, size);
        } else if (rank(leftType) > rank(rightType) || (rightType.isDecimal() && !leftType.isDecimal())) {
            new Comparison(Integer.reverse(accepted) >>> (Integer.SIZE - 3)).test(right, left, out, size);
        } else if (leftType.isHeldAsBytes()) {
            testStrings(left, right, out, size);
        } else if (leftType.isFloat()) {
            testFloats(left, right, out, size);
        } else if (rightType.isFloat()) {
            testIntegersWithFloats(left, right, out, size);
        } else if (rank(leftType) == rank(rightType)) {
            testLongs(left, right, out, size);
        } else if (Types.isUint64(rightType)) {
            testSignedWithUnsigned(left, right, out, size);
        } else {
            testCoarseWithFine(left, right, out, size);
        }
    }

    /** Orders the types that compare with each other, so that each mixed loop is needed one way round only. */
    private static long rank(Type type) {
        if (Types.isTime(type)) {
            return Types.ticksPerDay(type);
        }
        return type.isFloat() ? 2 : Types.isUint64(type) ? 1 : 0;
    }

    private long outcome(int sign) {
        return (accepted >> (sign + 1)) & 1;
    }

    private void testLongs(Values left, Values right, long[] out, int size) {
        long flip = Types.isUint64(left.type()) ? Long.MIN_VALUE : 0;
        for (int row = 0; row < size; row++) {
            out[row] = outcome(Numbers.compare(left.longAt(row) ^ flip, right.longAt(row) ^ flip));
        }
    }

    private void testNested(Values left, Values right, long[] out, int size) {
        for (int row = 0; row < size; row++) {
            out[row] = outcome(
                    RowOrder.compare(left.column(), row & left.rowMask(), right.column(), row & right.rowMask()));
        }
    }

    private void testDecimals(Values decimals, Values others, long[] out, int size) {
        DecimalOrder order = new DecimalOrder();
        for (int row = 0; row < size; row++) {
            out[row] = outcome(order.compare(decimals, others, row));
        }
    }

    private void testFloats(Values left, Values right, long[] out, int size) {
        for (int row = 0; row < size; row++) {
            long leftKey = Doubles.orderKey(left.doubleAt(row));
            out[row] = outcome(Numbers.compare(leftKey, Doubles.orderKey(right.doubleAt(row))));
        }
    }

    private void testStrings(Values left, Values right, long[] out, int size) {
        for (int row = 0; row < size; row++) {
            out[row] = outcome(Utf8.compare(
                    left.bytes(), left.start(row), left.end(row), right.bytes(), right.start(row), right.end(row)));
        }
    }

    private void testIntegersWithFloats(Values integers, Values floats, long[] out, int size) {
        boolean unsigned = Types.isUint64(integers.type());
        for (int row = 0; row < size; row++) {
            out[row] = outcome(Numbers.compare(integers.longAt(row), unsigned, floats.doubleAt(row)));
        }
    }

    private void testSignedWithUnsigned(Values signed, Values unsigned, long[] out, int size) {
        for (int row = 0; row < size; row++) {
            long right = unsigned.longAt(row);
            out[row] = outcome(right < 0 ? -1 : Numbers.compare(signed.longAt(row), right));
        }
    }

    /** Divides the finer time, since multiplying the coarser could overflow. */
    private void testCoarseWithFine(Values coarse, Values fine, long[] out, int size) {
        long ratio = Types.ticksPerDay(fine.type()) / Types.ticksPerDay(coarse.type());
        for (int row = 0; row < size; row++) {
            long whole = Math.floorDiv(fine.longAt(row), ratio);
            int sign = Numbers.compare(coarse.longAt(row), whole);
            out[row] = outcome(sign == 0 && whole * ratio != fine.longAt(row) ? -1 : sign);
        }
    }
}
