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

/** The six comparisons, exact between any two types that measure the same thing. */
public final class ComparisonKernel {
    /** A bit for each outcome that counts as true: less, equal and greater, from the lowest. */
    private final int accepted;

    /** Gives -1, 0 or 1 for the two sides in a row. */
    private interface RowOrder {
        int compare(ValueVector left, ValueVector right, int row);
    }

    private ComparisonKernel(Operator operator) {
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

    public static SelectionKernel of(Operator operator, Type left, Type right) {
        ComparisonKernel kernel = new ComparisonKernel(operator);
        if (left.isNested() || left.isHeldAsBytes() || !TypeRules.areStoredAlike(left, right)) {
            RowOrder order = orderOf(left, right);
            return (sides, rows, from, to) -> kernel.testBy(order, sides, rows, from, to);
        }
        return left.isFloat() ? kernel::testFloats : kernel::testLongs;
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
                SelectionKernel below = left.type().isFloat()
                        ? FloatBelowKernel.of(operator, constant.values().doubleAt(0))
                        : null;
                return PredicateExpr.of(below != null ? below : RangeKernel.of(operator, constant.values()), left);
            }
            if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
                BoundExpr equal = InList.among(left, List.of(constant.values()));
                return operator == Operator.EQUAL ? equal : LogicalExpr.not(equal);
            }
        }
        return PredicateExpr.of(of(operator, left.type(), right.type()), left, right);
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

    private long testBy(RowOrder order, ValueVector[] sides, int[] rows, int from, int to) {
        long passed = 0;
        for (int index = from; index < to; index++) {
            passed |= (long) outcome(order.compare(sides[0], sides[1], rows[index])) << (index - from);
        }
        return passed;
    }

    private long testLongs(ValueVector[] sides, int[] rows, int from, int to) {
        long flip = TypeRules.isUint64(sides[0].type()) ? Long.MIN_VALUE : 0;
        long passed = 0;
        for (int index = from; index < to; index++) {
            int row = rows[index];
            passed |= (long) outcome(ExactNumbers.compare(sides[0].longAt(row) ^ flip, sides[1].longAt(row) ^ flip))
                    << (index - from);
        }
        return passed;
    }

    private long testFloats(ValueVector[] sides, int[] rows, int from, int to) {
        long passed = 0;
        for (int index = from; index < to; index++) {
            int row = rows[index];
            long leftKey = Doubles.orderKey(sides[0].doubleAt(row));
            passed |= (long) outcome(ExactNumbers.compare(leftKey, Doubles.orderKey(sides[1].doubleAt(row))))
                    << (index - from);
        }
        return passed;
    }

    private int outcome(int sign) {
        return (accepted >> (sign + 1)) & 1;
    }

    private static RowOrder orderOf(Type first, Type second) {
        if (first.isNested()) {
            return (left, right, row) ->
                    NestedOrder.compare(left.column(), row & left.rowMask(), right.column(), row & right.rowMask());
        }
        if (first.isDecimal() && !TypeRules.areStoredAlike(first, second)) {
            return new DecimalOrder()::compare;
        }
        if (rank(first) > rank(second) || (second.isDecimal() && !first.isDecimal())) {
            RowOrder swapped = orderOf(second, first);
            return (one, other, row) -> -swapped.compare(other, one, row);
        }
        if (first.isHeldAsBytes()) {
            return (left, right, row) -> Utf8Ranges.compare(
                    left.bytes(), left.start(row), left.end(row), right.bytes(), right.start(row), right.end(row));
        }
        if (second.isFloat()) {
            boolean unsigned = TypeRules.isUint64(first);
            return (left, right, row) -> ExactNumbers.compare(left.longAt(row), unsigned, right.doubleAt(row));
        }
        if (TypeRules.isUint64(second)) {
            return (left, right, row) ->
                    right.longAt(row) < 0 ? -1 : ExactNumbers.compare(left.longAt(row), right.longAt(row));
        }
        // The finer time is divided, since multiplying the coarser could overflow.
        long ratio = TypeRules.ticksPerDay(second) / TypeRules.ticksPerDay(first);
        return (left, right, row) -> {
            long whole = Math.floorDiv(right.longAt(row), ratio);
            int sign = ExactNumbers.compare(left.longAt(row), whole);
            return sign == 0 && whole * ratio != right.longAt(row) ? -1 : sign;
        };
    }

    /** Orders the types that compare with each other, so that each mixed order is needed one way round only. */
    private static long rank(Type type) {
        if (TypeRules.isTime(type)) {
            return TypeRules.ticksPerDay(type);
        }
        return type.isFloat() ? 2 : TypeRules.isUint64(type) ? 1 : 0;
    }
}
