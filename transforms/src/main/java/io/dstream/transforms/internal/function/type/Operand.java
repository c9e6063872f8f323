package io.dstream.transforms.internal.function.type;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.TypeRules;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A bound expression with what a message about its type needs.
 *
 * @param expr what was written, or null for the start of a chain of operators
 * @param bound what computes it
 * @param source a column whose type its own follows from, if any
 */
public record Operand(
        @Nullable Expr expr, BoundExpr bound, @Nullable Field source) {
    /** Returns the result of an operation, whose type follows from those of its operands that are of a like kind. */
    public static Operand derived(@Nullable Expr expr, BoundExpr bound, List<Operand> operands) {
        List<Operand> alike = operands.stream()
                .filter(operand -> operand.type().equals(bound.type())
                        || operand.type().isNested()
                        || (TypeRules.isQuantity(operand.type()) && TypeRules.isQuantity(bound.type())))
                .toList();
        return new Operand(expr, bound, sourceOf(alike));
    }

    /** Returns a fault in the types of some operands, which may come of a guess only if a column is behind one. */
    public static PlanException fault(String message, Operand... involved) {
        Field source = sourceOf(List.of(involved));
        return source == null ? new PlanException(message) : new TypeException(message, source);
    }

    private static @Nullable Field sourceOf(List<Operand> operands) {
        Field best = null;
        for (Operand operand : operands) {
            if (operand.source != null && (best == null || tellsLess(best, operand.source))) {
                best = operand.source;
            }
        }
        return best;
    }

    private static boolean tellsLess(Field earlier, Field later) {
        return earlier.remark().isEmpty()
                && !(Inference.mayGetFractions(earlier) && later.remark().isEmpty());
    }

    public Type type() {
        return bound.type();
    }

    public Operand with(BoundExpr other) {
        return new Operand(expr, other, source);
    }

    /** Names a result. The reason for a column's type goes with it for as long as the type does. */
    public Field field(String name) {
        return source != null && source.type().equals(type())
                ? Inference.of(source).untyped(false).field(name, type())
                : new Field(name, type());
    }

    /** Tells whether this is the literal {@code null}, which fits any type. */
    public boolean isUntyped() {
        return expr != null && expr.node() instanceof Node.Literal literal && literal.value() == null;
    }

    /** Tells whether this is the literal {@code []}, which fits any type of list. */
    boolean isEmptyList() {
        return expr != null
                && expr.node() instanceof Node.Call call
                && call.function().equals("list_value")
                && expr.operands().isEmpty();
    }

    /** Tells whether this is a constant text, which may stand for a time. */
    public boolean isConstantText() {
        return bound instanceof ConstantExpr constant && !constant.isNull() && TypeRules.isText(type());
    }

    /** Tells the column behind this, if any, that its values are ordered among themselves. */
    public Operand ordered() {
        if (source != null) {
            Inference.of(source).orderCaveat().onOrder();
        }
        return this;
    }

    /** Does the same for a comparison with another operand. */
    void orderAgainst(Operand other) {
        if (source != null
                && other.expr != null
                && other.expr.node() instanceof Node.Literal literal
                && literal.value() instanceof String text) {
            Inference.of(source).orderCaveat().onOrderAgainst(text.length());
        } else {
            ordered();
        }
    }

    /** Gives a type to the literals {@code null} and {@code []} and to a column with no values, and leaves the rest alone. */
    public Operand typedAs(Type type) {
        if (isEmptyList() && TypeRules.isList(type)) {
            return with(ConstantExpr.emptyList(type));
        }
        if (isUntyped()) {
            return with(ConstantExpr.nullOf(type));
        }
        if (source == null || !isEmptyColumn() || TypeRules.isText(type)) {
            return this;
        }
        // What the user's code put in place of such a column may have values, which must not be lost.
        return with(Inference.isUntyped(source) ? ConstantExpr.nullOf(type) : Casts.exact(bound, type));
    }

    /** Tells whether this is a column that is text only for want of values in its source. */
    boolean isEmptyColumn() {
        return expr != null
                && expr.node() instanceof Node.Name
                && source != null
                && Inference.stemsFromUntyped(source)
                && TypeRules.isText(type());
    }

    /** Returns a number or a decimal. */
    public BoundExpr numeric(String user) {
        return typedAs(Type.INT64).require(TypeRules::isNumeric, user, "a number");
    }

    public BoundExpr bool(String user) {
        return typedAs(Type.BOOL).require(Type.BOOL::equals, user, "a bool, such as x > 0");
    }

    /** Returns the bound expression, if its type is one that an operator or function takes. */
    public BoundExpr require(Predicate<Type> accepted, String user, String needed) {
        if (!accepted.test(type())) {
            throw fault(
                    user + " needs " + needed + ", but " + name() + " is " + type().withArticle()
                            + ". Convert it first, with cast(x as TYPE).",
                    this);
        }
        return bound;
    }

    /** Returns the operand and its type, such as {@code "speed" (float64)}. */
    public String describe() {
        return name() + " (" + type() + ")";
    }

    private String name() {
        if (expr == null) {
            return "the left side";
        }
        return Messages.quote(expr.node() instanceof Node.Name column ? column.name() : expr.toString());
    }
}
