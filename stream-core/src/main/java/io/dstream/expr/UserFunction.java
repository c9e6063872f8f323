package io.dstream.expr;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A scalar function or an aggregate of your own. Put it in an expression with {@link #call}, or let the texts of a pipeline name
 * it with {@code Pipeline.using}. An immutable value, equal only to itself, and serializable if what its code captures is.
 *
 * <pre>{@code
 * UserFunction kmh = UserFunction.ofDouble("kmh", List.of(Type.FLOAT64), in -> in.getDouble(0) * 1.609);
 * trips.using(kmh).filter("kmh(speed) > 100")
 * }</pre>
 *
 * <p><b>Arguments.</b> A declared float64 also takes any other number, rounded to the nearest. Another declared type takes those
 * that compare with it, and fails on a value that would change, but floats and decimals are no integers. A null argument gives
 * null without a call.
 *
 * <p><b>Calls.</b> The code runs on many threads at once, so it must be safe for that, and its result must depend on its
 * arguments alone. It is never called for a row that an earlier filter or a guard such as {@code case} has ruled out. Other rows
 * get one call as a rule, in no fixed order, but some get more: in a step that reads its input twice, after a failure, and when a
 * run starts over because a guess at the types of a file proved wrong. What the dropped run computed or threw is discarded. Rows
 * beyond a {@code head} may get a call too, but cannot fail. So use a lambda step or a cursor for side effects.
 *
 * <p><b>Failures.</b> What the code throws becomes the cause of a {@link io.dstream.RowException} that names the function, the
 * first bad row and its arguments. For an aggregate, its {@code row()} is that of the result, and its message has the row of the input.
 * A guard around an aggregate does not keep rows from being added, nor in a window from being finished.
 */
public final class UserFunction implements Serializable {
    /** The most slots that the state of an aggregate may have. */
    public static final int MAX_SLOTS = 256;

    private static final long serialVersionUID = 1;

    private final String name;

    @SuppressWarnings("serial") // List.copyOf gives a serializable list.
    private final List<Type> parameters;

    private final Type type;
    private final int slots;
    private final Serializable code;

    /** Computes a float64. */
    @FunctionalInterface
    public interface ToDouble extends Serializable {
        /** Returns the result for a row. */
        double apply(Arguments in);
    }

    /** Computes an int64. */
    @FunctionalInterface
    public interface ToLong extends Serializable {
        /** Returns the result for a row. */
        long apply(Arguments in);
    }

    /** Computes a bool. */
    @FunctionalInterface
    public interface ToBoolean extends Serializable {
        /** Returns the result for a row. */
        boolean apply(Arguments in);
    }

    /** Computes a value of any type. */
    @FunctionalInterface
    public interface ToObject extends Serializable {
        /** Returns the result for a row: null, or a value of the declared type as {@link io.dstream.Column#of} takes it. */
        @Nullable
        Object apply(Arguments in);
    }

    private UserFunction(String name, List<Type> parameters, Type type, int slots, Serializable code) {
        this.name = Expr.functionName(name);
        this.parameters = List.copyOf(parameters);
        this.type = Objects.requireNonNull(type);
        this.slots = slots;
        this.code = Objects.requireNonNull(code);
        if (parameters.isEmpty()) {
            throw new PlanException("The function " + Messages.quote(name) + " needs at least one parameter.");
        }
    }

    /** Returns a scalar function that gives a float64. */
    public static UserFunction ofDouble(String name, List<Type> parameters, ToDouble code) {
        return new UserFunction(name, parameters, Type.FLOAT64, 0, code);
    }

    /** Returns a scalar function that gives an int64. */
    public static UserFunction ofLong(String name, List<Type> parameters, ToLong code) {
        return new UserFunction(name, parameters, Type.INT64, 0, code);
    }

    /** Returns a scalar function that gives a bool. */
    public static UserFunction ofBoolean(String name, List<Type> parameters, ToBoolean code) {
        return new UserFunction(name, parameters, Type.BOOL, 0, code);
    }

    /** Returns a scalar function that gives text or any other type, or null. */
    public static UserFunction of(String name, List<Type> parameters, Type type, ToObject code) {
        return new UserFunction(name, parameters, type, 0, code);
    }

    /**
     * Returns an aggregate, for groups, segments, periods, pivots and windows. Like {@code var}, it cannot leave the current row
     * out of a whole group.
     *
     * @param type the type of its result
     * @param slots how many longs or doubles it keeps for a group, from 1 to {@link #MAX_SLOTS}
     */
    public static UserFunction aggregate(String name, List<Type> parameters, Type type, int slots, Aggregator code) {
        if (slots < 1 || slots > MAX_SLOTS) {
            throw new PlanException("The state of " + Messages.quote(name) + " must have from 1 to " + MAX_SLOTS
                    + " slots, not " + slots + ".");
        }
        return new UserFunction(name, parameters, type, slots, code);
    }

    /** Returns a call of it. Each argument is an {@link Expr}, or whatever {@link Expr#lit} takes. */
    public Expr call(@Nullable Object... arguments) {
        return new Expr(
                new Node.UserCall(this), Arrays.stream(arguments).map(Expr::lit).toList());
    }

    /** Returns its name, in lower case. */
    public String name() {
        return name;
    }

    /** Returns the types of its arguments. */
    public List<Type> parameters() {
        return parameters;
    }

    /** Returns the type of its result. */
    public Type type() {
        return type;
    }

    /** Tells whether it is an aggregate. */
    public boolean isAggregate() {
        return slots > 0;
    }

    /** Returns the slots of an aggregate's state, or 0. */
    public int slots() {
        return slots;
    }

    /** Returns the code that it was made with. */
    public Serializable code() {
        return code;
    }

    /** Returns its name and parameters, such as {@code kmh(float64)}. */
    @Override
    public String toString() {
        return name + "("
                + String.join(", ", parameters.stream().map(Type::toString).toList()) + ")";
    }
}
