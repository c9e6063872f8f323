package io.dstream.transforms.internal.function.scalar;

import io.dstream.Type;
import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.ElementwiseExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.Casts;
import io.dstream.transforms.internal.function.type.Coercion;
import io.dstream.transforms.internal.function.type.Operand;

/** Chooses the kernel and the result type of {@code + - * / // %} and of a sign. */
public final class Arithmetic {
    private Arithmetic() {}

    public static BoundExpr bind(Operator operator, Operand left, Operand right) {
        if (TypeRules.isList(left.type()) || TypeRules.isList(right.type())) {
            return ListArithmetic.bind(operator, left, right);
        }
        if (TypeRules.isTime(left.type()) || TypeRules.isTime(right.type())) {
            return TimeArithmetic.bind(operator, left, right);
        }
        String user = "The operator " + operator.symbol();
        BoundExpr first = Coercion.exactBeside(left, right).numeric(user);
        BoundExpr second = Coercion.exactBeside(right, left).numeric(user);
        if (operator == Operator.DIVIDE
                || first.type().isFloat()
                || second.type().isFloat()) {
            return floats(operator, Casts.toFloat(first), Casts.toFloat(second));
        }
        if (first.type().isDecimal() || second.type().isDecimal()) {
            return DecimalKernel.bind(operator, first, second);
        }
        boolean unsigned = TypeRules.isUint64(first.type()) && TypeRules.isUint64(second.type());
        return integers(operator, unsigned ? Type.UINT64 : Type.INT64, first, second);
    }

    public static BoundExpr negate(Operand operand) {
        if (TypeRules.isList(operand.type())) {
            return ElementwiseExpr.fused(operand.bound(), element -> negate(operand.with(element)));
        }
        BoundExpr bound = signed(operand, "The sign -");
        if (bound.type().isDecimal()) {
            return DecimalFunctions.changeSign(bound, false);
        }
        if (bound.type().isFloat()) {
            return floats(Operator.MULTIPLY, bound, ConstantExpr.of(-1.0));
        }
        return integers(
                Operator.MULTIPLY, bound.type().hasUnit() ? bound.type() : Type.INT64, bound, ConstantExpr.of(-1L));
    }

    /** Returns an operand, if it can have a sign. */
    static BoundExpr signed(Operand operand, String user) {
        return operand.typedAs(Type.INT64)
                .require(
                        type -> TypeRules.isNumeric(type) || TypeRules.isDuration(type),
                        user,
                        "a number or a duration");
    }

    static BoundExpr floats(Operator operator, BoundExpr left, BoundExpr right) {
        return CallExpr.of(Type.FLOAT64, new FloatKernel(operator), left, right);
    }

    /** Applies an operator other than {@code /} to two expressions that are held as longs. */
    public static BoundExpr integers(Operator operator, Type result, BoundExpr left, BoundExpr right) {
        boolean wide = TypeRules.isUint64(left.type()) || TypeRules.isUint64(right.type());
        Kernel kernel = wide ? new WideIntegerKernel(operator) : IntegerKernel.of(operator, result, left, right);
        return CallExpr.of(result, kernel, left, right);
    }
}
