package io.dstream.expr;

import io.dstream.Type;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What an {@link Expr} does with its operands. For code that walks the tree. */
public sealed interface Node extends Serializable {
    // Planning compares the common nodes, whose generated methods would take long to link. So they are written out.

    /**
     * Reads a column.
     *
     * @param name the name of the column
     */
    record Name(String name) implements Node {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Name that && name.equals(that.name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    /**
     * Gives a value.
     *
     * @param value null, or a {@code Boolean}, {@code String}, finite {@code Double}, {@code Long}, a
     *     {@code BigInteger} that only uint64 holds, or a {@code BigDecimal} for a float written with more digits than it
     *     keeps
     */
    record Literal(@Nullable Serializable value) implements Node {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Literal that && Objects.equals(value, that.value);
        }

        @Override
        public int hashCode() {
            return Objects.hashCode(value);
        }
    }

    /**
     * Combines the operands from left to right. A long sum is thus a wide tree, which no walk can overflow the stack on.
     *
     * @param operators those between the operands, all of one precedence; a comparison is always alone
     */
    record Chain(List<Operator> operators) implements Node {
        /** Copies the list. */
        public Chain {
            operators = List.copyOf(operators);
        }

        Precedence precedence() {
            return operators.get(0).precedence();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Chain that && operators.equals(that.operators);
        }

        @Override
        public int hashCode() {
            return operators.hashCode();
        }
    }

    /**
     * Calls a function or an aggregate.
     *
     * @param function its name, in lower case
     */
    record Call(String function) implements Node {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Call that && function.equals(that.function);
        }

        @Override
        public int hashCode() {
            return function.hashCode();
        }
    }

    /**
     * Calls a function or an aggregate of the user's own.
     *
     * @param function the function
     */
    record UserCall(UserFunction function) implements Node {}

    /**
     * Converts its operand.
     *
     * @param type the type to convert to
     * @param orNull whether a value that does not fit becomes null instead of failing
     */
    record Cast(Type type, boolean orNull) implements Node {}

    /**
     * Reads a field of its operand.
     *
     * @param field the name of the field
     */
    record Access(String field) implements Node {}

    /**
     * Gives its operand for each element of a list.
     *
     * @param parameter the name by which the operand reads the element
     */
    record Lambda(String parameter) implements Node {}

    /** The constructs with a syntax of their own. */
    enum Form implements Node {
        /** {@code -x}. */
        NEGATE,
        /** {@code list[index]}. */
        INDEX,
        /** {@code not x}. */
        NOT,
        /** {@code x is null}. */
        IS_NULL,
        /** The operands are the value and then the list. */
        IN,
        /** The operands are the value and its two bounds. */
        BETWEEN,
        /** The operands are the text, the pattern and perhaps the escape character. */
        LIKE,
        /** {@link #LIKE} in any letter case. */
        ILIKE,
        /** The operands are the call of an aggregate and the condition on its rows. */
        FILTER,
        /** The operands are each condition followed by its value, and last the value of {@code else}. */
        CASE
    }
}
