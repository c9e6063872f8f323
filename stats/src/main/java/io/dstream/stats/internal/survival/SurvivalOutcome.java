package io.dstream.stats.internal.survival;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.cache.CompleteCases;
import io.dstream.stats.internal.cache.ValueDomain;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.io.Serializable;
import java.util.BitSet;

/**
 * How long each row was watched, and whether that ended in an event.
 *
 * @param time a column or an expression
 * @param event a column or an expression
 */
public record SurvivalOutcome(String time, String event) implements Serializable {
    public static final int TIME = 0;
    public static final int EVENT = 1;

    /** Returns the times in their own type. */
    public Evaluator times(Schema schema) {
        return Variable.named(time, schema).evaluator(schema);
    }

    /** Returns rows whose first variables are the {@link #TIME}, a duration being in seconds, and the {@link #EVENT}. */
    public CompleteCases rows(Schema schema) {
        CompleteCases rows = new CompleteCases();
        rows.add(VariableReader.ofNumbers(asNumbers(time, schema), schema), ValueDomain.FINITE);
        rows.add(VariableReader.ofNumbers(Variable.named(event, schema), schema), ValueDomain.EVENT);
        return rows;
    }

    /** Returns the positions of the columns that it reads, with those of some keys. */
    public BitSet reads(Schema schema, int[] keys) {
        return ColumnNames.union(rows(schema).reads(), keys);
    }

    /** Returns the numbers for the time at which each row comes to be at risk. */
    public Variable start(String start, Schema schema) {
        if (isDuration(start, schema) != isDuration(time, schema)) {
            throw new PlanException("The start " + Messages.quote(start) + " and the time " + Messages.quote(time)
                    + " must both be numbers, or both durations.");
        }
        return asNumbers(start, schema);
    }

    /** Returns a column or an expression of times, a duration being in seconds. */
    public static Variable asNumbers(String text, Schema schema) {
        Variable variable = Variable.named(text, schema);
        return isDuration(text, schema) ? Variable.of(text, Expr.call("seconds", variable.value())) : variable;
    }

    private static boolean isDuration(String text, Schema schema) {
        return Variable.named(text, schema).evaluator(schema).field().type().kind() == Type.Kind.DURATION;
    }

    public String describe() {
        return "time " + time + ", event " + event;
    }
}
