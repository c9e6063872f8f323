package io.dstream.stats.model;

import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.stats.formula.Variable;
import io.dstream.stats.formula.VariableReader;
import io.dstream.transforms.eval.Evaluator;
import java.io.Serializable;

/**
 * How long each row was watched, and whether that ended in an event.
 *
 * @param time a column or an expression
 * @param event a column or an expression
 */
record Outcome(String time, String event) implements Serializable {
    static final int TIME = 0;
    static final int EVENT = 1;

    /** Returns the times in their own type. */
    Evaluator times(Schema schema) {
        return Variable.named(time, schema).evaluator(schema);
    }

    /** Returns rows whose first variables are the {@link #TIME}, a duration being in seconds, and the {@link #EVENT}. */
    CompleteRows rows(Schema schema) {
        Variable variable = Variable.named(time, schema);
        boolean isDuration = times(schema).field().type().kind() == Type.Kind.DURATION;
        Variable numbers = isDuration ? Variable.of(time, Expr.call("seconds", variable.value())) : variable;
        CompleteRows rows = new CompleteRows();
        rows.add(VariableReader.ofNumbers(numbers, schema), Allowed.FINITE);
        rows.add(VariableReader.ofNumbers(Variable.named(event, schema), schema), Allowed.EVENT);
        return rows;
    }

    String describe() {
        return "time " + time + ", event " + event;
    }
}
