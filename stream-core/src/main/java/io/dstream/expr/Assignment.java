package io.dstream.expr;

import io.dstream.PlanException;
import java.io.Serializable;

/**
 * An expression and the name of the column that it makes.
 *
 * @param name the name, which is not empty
 * @param value the expression
 */
public record Assignment(String name, Expr value) implements Serializable {
    /** Checks the name. */
    public Assignment {
        if (name.isEmpty()) {
            throw new PlanException("The name of a new column cannot be empty.");
        }
    }

    /** Returns the assignment that a text such as {@code kmh = speed * 3.6} or {@code speed * 3.6 as kmh} spells. One that starts with
     * a call, such as {@code max(speed)}, needs no name, and is then named by the text. */
    public static Assignment parse(String text) {
        return new Parser(text).wholeAssignment();
    }

    @Override
    public String toString() {
        return Expr.col(name) + " = " + value;
    }
}
