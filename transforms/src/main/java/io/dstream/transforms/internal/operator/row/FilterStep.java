package io.dstream.transforms.internal.operator.row;

import io.dstream.Schema;
import io.dstream.expr.Expr;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.bind.ConditionRanges;
import io.dstream.transforms.internal.operator.FilterStage;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;

/** Keeps the rows in which a condition is true. */
public record FilterStep(Expr condition) implements UserFunctions.Caller {
    @Override
    public Step using(UserFunctions known) {
        return new FilterStep(known.resolve(condition));
    }

    @Override
    public Stage plan(Schema input) {
        return new FilterStage(
                input,
                newEvaluator(input).reads(),
                () -> newEvaluator(input)::select,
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
