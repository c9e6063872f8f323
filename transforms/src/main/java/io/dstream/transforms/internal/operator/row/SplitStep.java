package io.dstream.transforms.internal.operator.row;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.TypeException;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.operator.ExpressionStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.math.BigDecimal;
import java.util.List;

/**
 * Appends {@code part}: {@code train} before a value of a column, {@code test} from it on, and null where it is missing.
 *
 * @param column the times, or anything else with an order
 * @param at the first value of the test rows, as a file would spell it
 */
public record SplitStep(String column, String at) implements Step {
    public static final String PART = "part";
    public static final String TRAIN = "train";
    public static final String TEST = "test";

    @Override
    public Stage plan(Schema input) {
        Field field = input.field(column);
        Expr value = Expr.col(field.name());
        Expr isMissing = field.type().isFloat() ? value.isNull().or(Expr.call("is_nan", value)) : value.isNull();
        Expr part = Expr.when(isMissing, null)
                .when(value.lt(threshold(field)), TRAIN)
                .otherwise(TEST);
        List<Assignment> columns = ExpressionStage.passing(input.names());
        columns.add(new Assignment(PART, part));
        return new ExpressionStage(input, columns);
    }

    private Expr threshold(Field field) {
        if (!field.remark().isEmpty()) {
            throw new TypeException(
                    "split would order " + Messages.quote(field.name()) + " as text. Convert it first.", field);
        }
        if (!TypeRules.isNumeric(field.type())) {
            return Expr.lit(at);
        }
        try {
            return Expr.parse(new BigDecimal(at.strip()).toString());
        } catch (NumberFormatException noNumber) {
            throw new TypeException(
                    "split needs a number for " + Messages.quote(field.name()) + " (" + field.type() + "), not "
                            + Messages.quote(at) + ".",
                    field);
        }
    }

    @Override
    public String describe() {
        return "split on " + column + " at " + at;
    }
}
