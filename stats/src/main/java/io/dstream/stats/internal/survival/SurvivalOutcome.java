package io.dstream.stats.internal.survival;

import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.stats.internal.cache.CompleteCases;
import io.dstream.stats.internal.cache.ValueDomain;
import io.dstream.stats.internal.design.VariableReader;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.transforms.eval.Evaluator;
import java.io.Serializable;

/**
 * How long each row was watched, and whether that ended in an event.
 *
 * @param time a column or an expression
 * @param event a column or an expression
 */
public record SurvivalOutcome(String time, String event) implements Serializable {
    static final int TIME = 0;
    public static final int EVENT = 1;

    /** Returns the times in their own type. */
    public Evaluator times(Schema schema) {
        return Variable.named(time, schema).evaluator(schema);
    }

    /** Returns rows whose first variables are the {@link #TIME}, a duration being in seconds, and the {@link #EVENT}. */
    public CompleteCases rows(Schema schema) {
        Variable variable = Variable.named(time, schema);
        boolean isDuration = times(schema).field().type().kind() == Type.Kind.DURATION;
        Variable numbers = isDuration ? Variable.of(time, Expr.call("seconds", variable.value())) : variable;
        CompleteCases rows = new CompleteCases();
        rows.add(VariableReader.ofNumbers(numbers, schema), ValueDomain.FINITE);
        rows.add(VariableReader.ofNumbers(Variable.named(event, schema), schema), ValueDomain.EVENT);
        return rows;
    }

    public String describe() {
        return "time " + time + ", event " + event;
    }
}
