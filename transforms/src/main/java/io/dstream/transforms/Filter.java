package io.dstream.transforms;

import io.dstream.LongColumn;
import io.dstream.Schema;
import io.dstream.expr.Expr;
import io.dstream.transforms.eval.ConditionRanges;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.step.RowFilter;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;

/** Keeps the rows in which a condition is true. */
record Filter(Expr condition) implements Step {
    @Override
    public Stage plan(Schema input) {
        return new RowFilter(
                input,
                newEvaluator(input).reads(),
                () -> {
                    Evaluator evaluator = newEvaluator(input);
                    return (chunk, rows) -> rows.keepTrue((LongColumn) evaluator.evaluate(chunk));
                },
                ConditionRanges.of(condition, input));
    }

    private Evaluator newEvaluator(Schema input) {
        return Evaluator.ofCondition("filter", condition, input);
    }

    @Override
    public String describe() {
        return "filter " + condition;
    }
}
