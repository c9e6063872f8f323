package io.dstream.expr;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An expression over the columns of a row, parsed from text or built in Java. An immutable value, whose
 * {@link #toString} parses back to an equal one, unless it calls a {@link UserFunction}. Names and types are checked when a
 * pipeline is planned.
 *
 * <pre>{@code
 * Expr.parse("gear > 0 and road = 'urban'")
 * Expr.col("gear").gt(0).and(Expr.col("road").eq("urban"))
 * }</pre>
 *
 * <p>Where a method takes an {@code Object}, it takes an {@code Expr} or whatever {@link #lit} does. So a
 * {@code String} is text, never the name of a column.
 */
public final class Expr implements Serializable {
    static final int MAX_NESTING = 100;
    static final String TOO_DEEP =
            "is nested more than " + MAX_NESTING + " deep, the limit. Compute its parts as columns with mutate.";

    private static final long serialVersionUID = 1;

    private final Node node;

    @SuppressWarnings("serial") // List.copyOf gives a serializable list.
    private final List<Expr> operands;

    private final int nesting;

    Expr(Node node, List<Expr> operands) {
        this.node = node;
        this.operands = List.copyOf(operands);
        int deepest = 0;
        for (Expr operand : operands) {
            deepest = Math.max(deepest, operand.nesting + 1);
        }
        if (deepest > MAX_NESTING) {
            throw new PlanException("The expression " + TOO_DEEP);
        }
        this.nesting = deepest;
    }

    /** Returns the expression that a text spells, or throws a {@link PlanException} that shows where it is wrong. */
    public static Expr parse(String text) {
        return new Parser(text).wholeExpression();
    }

    /** Returns the value of a column. */
    public static Expr col(String name) {
        return new Expr(new Node.Name(name), List.of());
    }

    /**
     * Returns a constant: null, a {@code Boolean}, a {@code String}, a float, an integer of up to 64 bits, a
     * {@code BigDecimal}, a {@code byte[]}, a {@code UUID} (as text), a {@code LocalDate}, a {@code LocalTime}, a {@code LocalDateTime},
     * an {@code Instant}, an {@code OffsetDateTime} (as its instant) or a {@code Duration}.
     */
    public static Expr lit(@Nullable Object value) {
        return value instanceof Expr expr ? expr : Literals.of(value);
    }

    /** Returns a call of a function or an aggregate, such as {@code call("round", col("speed"), 1)}. */
    public static Expr call(String function, @Nullable Object... arguments) {
        return new Expr(new Node.Call(functionName(function)), append(List.of(), arguments));
    }

    static String functionName(String function) {
        String name = function.toLowerCase(Locale.ROOT);
        if (!Tokens.isPlainName(name) || Parser.isCast(name)) {
            throw new PlanException(Messages.quote(function)
                    + " is not the name of a function. Operators and casts have methods of their own.");
        }
        return name;
    }

    /** Starts {@code case when condition then value}. */
    public static Case when(Expr condition, @Nullable Object value) {
        return new Case(List.of()).when(condition, value);
    }

    /** Returns {@code this + other}. */
    public Expr plus(@Nullable Object other) {
        return apply(Operator.ADD, other);
    }

    /** Returns {@code this - other}. */
    public Expr minus(@Nullable Object other) {
        return apply(Operator.SUBTRACT, other);
    }

    /** Returns {@code this * other}. */
    public Expr times(@Nullable Object other) {
        return apply(Operator.MULTIPLY, other);
    }

    /** Returns {@code this / other}. */
    public Expr divide(@Nullable Object other) {
        return apply(Operator.DIVIDE, other);
    }

    /** Returns {@code this // other}. */
    public Expr floorDivide(@Nullable Object other) {
        return apply(Operator.FLOOR_DIVIDE, other);
    }

    /** Returns {@code this % other}. */
    public Expr modulo(@Nullable Object other) {
        return apply(Operator.MODULO, other);
    }

    /** Returns {@code this || other}, which is null if either is. */
    public Expr concat(@Nullable Object other) {
        return apply(Operator.CONCAT, other);
    }

    /** Returns {@code this = other}. */
    public Expr eq(@Nullable Object other) {
        return apply(Operator.EQUAL, other);
    }

    /** Returns {@code this != other}. */
    public Expr ne(@Nullable Object other) {
        return apply(Operator.NOT_EQUAL, other);
    }

    /** Returns {@code this < other}. */
    public Expr lt(@Nullable Object other) {
        return apply(Operator.LESS, other);
    }

    /** Returns {@code this <= other}. */
    public Expr le(@Nullable Object other) {
        return apply(Operator.LESS_OR_EQUAL, other);
    }

    /** Returns {@code this > other}. */
    public Expr gt(@Nullable Object other) {
        return apply(Operator.GREATER, other);
    }

    /** Returns {@code this >= other}. */
    public Expr ge(@Nullable Object other) {
        return apply(Operator.GREATER_OR_EQUAL, other);
    }

    /** Returns {@code this and other}. */
    public Expr and(@Nullable Object other) {
        return apply(Operator.AND, other);
    }

    /** Returns {@code this or other}. */
    public Expr or(@Nullable Object other) {
        return apply(Operator.OR, other);
    }

    /** Returns {@code this operator other}. */
    public Expr apply(Operator operator, @Nullable Object other) {
        return followedBy(List.of(operator), List.of(lit(other)));
    }

    /** Returns {@code -this}. */
    public Expr negate() {
        return new Expr(Node.Form.NEGATE, List.of(this));
    }

    /** Returns {@code not this}. */
    public Expr not() {
        return new Expr(Node.Form.NOT, List.of(this));
    }

    /** Returns {@code this is null}. */
    public Expr isNull() {
        return new Expr(Node.Form.IS_NULL, List.of(this));
    }

    /** Returns {@code this is not null}. */
    public Expr isNotNull() {
        return isNull().not();
    }

    /** Returns {@code this in (values)}, which is false if there are none. */
    public Expr in(@Nullable Object... values) {
        return new Expr(Node.Form.IN, append(List.of(this), values));
    }

    /** Returns {@code this between low and high}, which includes both. */
    public Expr between(@Nullable Object low, @Nullable Object high) {
        return new Expr(Node.Form.BETWEEN, append(List.of(this), low, high));
    }

    /** Returns {@code this like pattern}, in which {@code %} stands for any text and {@code _} for one character. */
    public Expr like(@Nullable Object pattern) {
        return new Expr(Node.Form.LIKE, append(List.of(this), pattern));
    }

    /** Returns {@code this ilike pattern}, which is {@link #like} in any letter case. */
    public Expr ilike(@Nullable Object pattern) {
        return new Expr(Node.Form.ILIKE, append(List.of(this), pattern));
    }

    /** Returns {@code this filter (where condition)}: this call of an aggregate, over the rows in which a condition is true. */
    public Expr filter(Expr condition) {
        return new Expr(Node.Form.FILTER, List.of(this, condition));
    }

    /** Returns {@code cast(this as type)}, which fails on a value that the type cannot hold. */
    public Expr cast(Type type) {
        return new Expr(new Node.Cast(type, false), List.of(this));
    }

    /** Returns {@code try_cast(this as type)}, which gives null for a value that the type cannot hold. */
    public Expr tryCast(Type type) {
        return new Expr(new Node.Cast(type, true), List.of(this));
    }

    /** Returns {@code this.name}, a field of a record. */
    public Expr field(String name) {
        return new Expr(new Node.Access(name), List.of(this));
    }

    /** Returns {@code this[index]}, an element of a list: 0 is the first, and -1 the last. */
    public Expr get(@Nullable Object index) {
        return new Expr(Node.Form.INDEX, append(List.of(this), index));
    }

    /** Returns {@code list_map(this, parameter -> value)}. The value reads the element as {@code col(parameter)}. */
    public Expr listMap(String parameter, Expr value) {
        return call("list_map", this, lambda(parameter, value));
    }

    /** Returns {@code list_filter(this, parameter -> condition)}. */
    public Expr listFilter(String parameter, Expr condition) {
        return call("list_filter", this, lambda(parameter, condition));
    }

    static Expr lambda(String parameter, Expr body) {
        return new Expr(new Node.Lambda(parameter), List.of(body));
    }

    /** Returns the root of the tree. */
    public Node node() {
        return node;
    }

    /** Returns the trees below the root. */
    public List<Expr> operands() {
        return operands;
    }

    /** Applies operators of one precedence in turn, lengthening this chain if it has that precedence too. */
    Expr followedBy(List<Operator> operators, List<Expr> others) {
        List<Operator> allOperators = new ArrayList<>();
        List<Expr> allOperands = new ArrayList<>();
        Operator first = operators.get(0);
        if (node instanceof Node.Chain chain && chain.precedence() == first.precedence() && !first.isComparison()) {
            allOperators.addAll(chain.operators());
            allOperands.addAll(operands);
        } else {
            allOperands.add(this);
        }
        allOperators.addAll(operators);
        allOperands.addAll(others);
        return new Expr(new Node.Chain(allOperators), allOperands);
    }

    private static List<Expr> append(List<Expr> first, @Nullable Object... more) {
        List<Expr> all = new ArrayList<>(first);
        for (Object value : more) {
            all.add(lit(value));
        }
        return all;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Expr expr && node.equals(expr.node) && operands.equals(expr.operands);
    }

    @Override
    public int hashCode() {
        return node.hashCode() * 31 + operands.hashCode();
    }

    @Override
    public String toString() {
        return Printer.print(this);
    }

    /** A {@code case} that has yet to be ended by {@link #otherwise}. */
    public static final class Case {
        private final List<Expr> branches;

        private Case(List<Expr> branches) {
            this.branches = branches;
        }

        /** Adds a branch for the rows that no earlier one takes. */
        public Case when(Expr condition, @Nullable Object value) {
            return new Case(append(branches, condition, value));
        }

        /** Ends the case with the value, which may be null, of the rows that no branch takes. */
        public Expr otherwise(@Nullable Object value) {
            return new Expr(Node.Form.CASE, append(branches, lit(value)));
        }
    }
}
