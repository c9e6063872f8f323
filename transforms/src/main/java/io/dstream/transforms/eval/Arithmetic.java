package io.dstream.transforms.eval;

import io.dstream.Type;
import io.dstream.expr.Operator;

/** Chooses the kernel and the result type of {@code + - * / // %} and of a sign. */
final class Arithmetic {
    private Arithmetic() {}

    static Term bind(Operator operator, Operand left, Operand right) {
        if (Types.isList(left.type()) || Types.isList(right.type())) {
            return ListArithmetic.bind(operator, left, right);
        }
        if (Types.isTime(left.type()) || Types.isTime(right.type())) {
            return TimeArithmetic.bind(operator, left, right);
        }
        String user = "The operator " + operator.symbol();
        Term first = Coercion.exactBeside(left, right).numeric(user);
        Term second = Coercion.exactBeside(right, left).numeric(user);
        if (operator == Operator.DIVIDE
                || first.type().isFloat()
                || second.type().isFloat()) {
            return floats(operator, Casts.toFloat(first), Casts.toFloat(second));
        }
        if (first.type().isDecimal() || second.type().isDecimal()) {
            return DecimalKernel.bind(operator, first, second);
        }
        boolean unsigned = Types.isUint64(first.type()) && Types.isUint64(second.type());
        return integers(operator, unsigned ? Type.UINT64 : Type.INT64, first, second);
    }

    static Term negate(Operand operand) {
        if (Types.isList(operand.type())) {
            return EachElement.fused(operand.term(), element -> negate(operand.with(element)));
        }
        Term term = signed(operand, "The sign -");
        if (term.type().isDecimal()) {
            return DecimalFunctions.changeSign(term, false);
        }
        if (term.type().isFloat()) {
            return floats(Operator.MULTIPLY, term, Constant.of(-1.0));
        }
        return integers(Operator.MULTIPLY, term.type().hasUnit() ? term.type() : Type.INT64, term, Constant.of(-1L));
    }

    /** Returns the term of an operand that can have a sign. */
    static Term signed(Operand operand, String user) {
        return operand.typedAs(Type.INT64)
                .require(type -> Types.isNumeric(type) || Types.isDuration(type), user, "a number or a duration");
    }

    static Term floats(Operator operator, Term left, Term right) {
        return Application.of(Type.FLOAT64, new FloatKernel(operator), left, right);
    }

    /** Applies an operator other than {@code /} to two terms that are held as longs. */
    static Term integers(Operator operator, Type result, Term left, Term right) {
        boolean wide = Types.isUint64(left.type()) || Types.isUint64(right.type());
        Kernel kernel = wide ? new WideIntegerKernel(operator) : new IntegerKernel(operator);
        return Application.of(result, kernel, left, right);
    }
}
