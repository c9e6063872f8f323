package io.dstream.transforms.internal.function.type;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.TypeRules;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** The arguments of one call, handed out with their types checked. */
public record CallArguments(String function, List<Operand> operands) {
    /** Returns the arguments, or throws if the function does not take so many. */
    public static CallArguments of(Signature function, List<Operand> operands) {
        function.checkArity(operands.size());
        return new CallArguments(function.name(), operands);
    }

    public int size() {
        return operands.size();
    }

    public Operand get(int index) {
        return operands.get(index);
    }

    public BoundExpr number(int index) {
        return get(index).typedAs(Type.INT64).require(Type::isNumber, function, "a number");
    }

    /** Returns a number or a decimal as doubles. */
    public BoundExpr floats(int index) {
        return Casts.toFloat(get(index).numeric(function));
    }

    /** Returns an integer that is held as signed longs. */
    public BoundExpr integer(int index) {
        BoundExpr bound = get(index).typedAs(Type.INT64).require(Type::isInteger, function, "an integer");
        return TypeRules.isUint64(bound.type()) ? Casts.exact(bound, Type.INT64) : bound;
    }

    public BoundExpr list(int index) {
        return get(index).typedAs(Type.listOf(Type.STRING)).require(TypeRules::isList, function, "a list");
    }

    public BoundExpr text(int index) {
        return get(index).typedAs(Type.STRING).require(TypeRules::isText, function, "text");
    }

    /** Returns a time of an accepted type. A null or a constant text is read as the usual one. */
    public BoundExpr time(int index, Type usual, Predicate<Type> accepted, String needed) {
        Operand operand = get(index).typedAs(usual);
        Operand spelt = operand.isConstantText() ? Coercion.asTime(operand, usual) : null;
        return (spelt != null ? spelt : operand).require(accepted, function, needed);
    }

    /** Returns an argument that must be the same text in every row. */
    public String constantText(int index, String noun, String example) {
        if (!get(index).isConstantText()) {
            throw new PlanException(
                    "The " + noun + " of " + function + " must be text in single quotes, such as '" + example + "'.");
        }
        return ((ConstantExpr) text(index)).values().text(0);
    }

    /** Tells whether an optional last argument asks for a null in place of a failure. */
    public boolean choosesNull(int index) {
        return size() > index && word(index, "choice", List.of("null", "fail")).equals("null");
    }

    /** Returns an argument that must be one of a few words, in lower case. */
    public String word(int index, String noun, List<String> words) {
        String given = constantText(index, noun, words.get(0));
        String word = given.toLowerCase(Locale.ROOT);
        if (!words.contains(word)) {
            throw new PlanException(Messages.unknown(noun, given, words));
        }
        return word;
    }
}
