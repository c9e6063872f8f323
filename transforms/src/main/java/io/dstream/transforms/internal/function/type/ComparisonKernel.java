package io.dstream.transforms.internal.function.type;

import io.dstream.Type;
import io.dstream.expr.Operator;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.LogicalExpr;
import io.dstream.transforms.internal.function.expr.PredicateExpr;
import io.dstream.transforms.internal.function.expr.SelectionKernel;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The six comparisons, exact between any two types that measure the same thing. */
public final class ComparisonKernel implements SelectionKernel {
    private final Operator operator;

    /** A bit for each outcome that counts as true: less, equal and greater, from the lowest. */
    private final int accepted;

    public ComparisonKernel(Operator operator) {
        this.operator = operator;
        this.accepted = switch (operator) {
            case LESS -> 0b001;
            case EQUAL -> 0b010;
            case GREATER -> 0b100;
            case LESS_OR_EQUAL -> 0b011;
            case GREATER_OR_EQUAL -> 0b110;
            case NOT_EQUAL -> 0b101;
            default -> throw new IllegalArgumentException(operator + " is not a comparison.");
        };
    }

    /** Returns the comparison that says the same with its sides swapped. */
    public static Operator mirrored(Operator operator) {
        return switch (operator) {
            case LESS -> Operator.GREATER;
            case LESS_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            case GREATER -> Operator.LESS;
            case GREATER_OR_EQUAL -> Operator.LESS_OR_EQUAL;
            default -> operator;
        };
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
        return first.bound() instanceof ConstantExpr
                ? choose(mirrored(operator), second.bound(), first.bound())
                : choose(operator, first.bound(), second.bound());
    }

    private static BoundExpr choose(Operator operator, BoundExpr left, BoundExpr right) {
        if (right instanceof ConstantExpr constant && constant.isPlainValueOf(left.type())) {
            if (!left.type().isHeldAsBytes()) {
                return PredicateExpr.of(RangeKernel.of(operator, constant.values()), left);
            }
            if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
                BoundExpr equal = InList.among(left, List.of(constant.values()));
                return operator == Operator.EQUAL ? equal : LogicalExpr.not(equal);
            }
        }
        return PredicateExpr.of(new ComparisonKernel(operator), left, right);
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
    public int select(ValueVector[] arguments, int[] rows, int count) {
        return select(arguments[0], arguments[1], rows, count);
    }

    /** Moves the rows in which the comparison holds to the front, and returns their number. No side may be null in any. */
    public int select(ValueVector left, ValueVector right, int[] rows, int count) {
        Type leftType = left.type();
        Type rightType = right.type();
        if (leftType.isNested()) {
            return selectBySign(
                    rows,
                    count,
                    row -> NestedOrder.compare(
                            left.column(), row & left.rowMask(), right.column(), row & right.rowMask()));
        }
        if (leftType.isDecimal() && !TypeRules.areStoredAlike(leftType, rightType)) {
            DecimalOrder order = new DecimalOrder();
            return selectBySign(rows, count, row -> order.compare(left, right, row));
        }
        if (rank(leftType) > rank(rightType) || (rightType.isDecimal() && !leftType.isDecimal())) {
            return new ComparisonKernel(mirrored(operator)).select(right, left, rows, count);
        }
        if (leftType.isFloat()) {
            return selectFloats(left, right, rows, count);
        }
        return rank(leftType) == rank(rightType) && !leftType.isHeldAsBytes()
                ? selectLongs(left, right, rows, count)
                : selectBySign(rows, count, signs(left, right));
    }

    /** Orders the types that compare with each other, so that each mixed loop is needed one way round only. */
    private static long rank(Type type) {
        if (TypeRules.isTime(type)) {
            return TypeRules.ticksPerDay(type);
        }
        return type.isFloat() ? 2 : TypeRules.isUint64(type) ? 1 : 0;
    }

    private int outcome(int sign) {
        return (accepted >> (sign + 1)) & 1;
    }

    private int selectLongs(ValueVector left, ValueVector right, int[] rows, int count) {
        long flip = TypeRules.isUint64(left.type()) ? Long.MIN_VALUE : 0;
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            rows[kept] = row;
            kept += outcome(ExactNumbers.compare(left.longAt(row) ^ flip, right.longAt(row) ^ flip));
        }
        return kept;
    }

    private int selectFloats(ValueVector left, ValueVector right, int[] rows, int count) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            rows[kept] = row;
            long leftKey = Doubles.orderKey(left.doubleAt(row));
            kept += outcome(ExactNumbers.compare(leftKey, Doubles.orderKey(right.doubleAt(row))));
        }
        return kept;
    }

    private int selectBySign(int[] rows, int count, IntUnaryOperator sign) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            rows[kept] = row;
            kept += outcome(sign.applyAsInt(row));
        }
        return kept;
    }

    /** Returns the order in each row of two texts, or of an integer or a time and something of a higher rank. */
    private static IntUnaryOperator signs(ValueVector left, ValueVector right) {
        if (left.type().isHeldAsBytes()) {
            return row -> Utf8Ranges.compare(
                    left.bytes(), left.start(row), left.end(row), right.bytes(), right.start(row), right.end(row));
        }
        if (right.type().isFloat()) {
            boolean unsigned = TypeRules.isUint64(left.type());
            return row -> ExactNumbers.compare(left.longAt(row), unsigned, right.doubleAt(row));
        }
        if (TypeRules.isUint64(right.type())) {
            return row -> right.longAt(row) < 0 ? -1 : ExactNumbers.compare(left.longAt(row), right.longAt(row));
        }
        // The finer time is divided, since multiplying the coarser could overflow.
        long ratio = TypeRules.ticksPerDay(right.type()) / TypeRules.ticksPerDay(left.type());
        return row -> {
            long whole = Math.floorDiv(right.longAt(row), ratio);
            int sign = ExactNumbers.compare(left.longAt(row), whole);
            return sign == 0 && whole * ratio != right.longAt(row) ? -1 : sign;
        };
    }
}
