package io.dstream.transforms.internal.operator.fill;

import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts one value in the place of nulls and NaNs.
 *
 * @param columns the columns to fill
 * @param value the value as text, which is read as the type of each column
 * @param by keys, which must be columns but make no difference
 */
public record FillWithValueStep(List<String> columns, String value, List<String> by) implements Step {
    public FillWithValueStep {
        columns = ColumnNames.atLeastOne("fill-na", columns);
    }

    @Override
    public Stage plan(Schema input) {
        ColumnNames.positions(input, by);
        List<Assignment> filled = new ArrayList<>();
        for (int position : ColumnNames.positions(input, columns)) {
            Field field = input.field(position);
            Expr column = Expr.col(field.name());
            Expr present = field.type().isFloat()
                    ? Expr.when(Expr.call("is_nan", column), null).otherwise(column)
                    : column;
            filled.add(new Assignment(
                    field.name(), Expr.call("coalesce", present, Expr.lit(value).cast(typeFor(field)))));
        }
        return new MutateStep(filled).plan(input);
    }

    /** Widens integers, so that a job does not break on the day that a file has only whole numbers. */
    private Type typeFor(Field field) {
        byte[] text = value.getBytes(StandardCharsets.UTF_8);
        Type own = field.type();
        for (Type type : own.isInteger() ? List.of(own, Type.INT64, Type.FLOAT64) : List.of(own)) {
            if (type.equals(Type.STRING) || new ValueParser(type).append(text, 0, text.length, ColumnBuffer.of(type))) {
                return type;
            }
        }
        throw new TypeException(
                "Cannot fill " + Messages.quote(field.name()) + " with " + Messages.quote(value) + ", which is not "
                        + own.withArticle() + ". Give another value, or convert the column first.",
                field);
    }

    @Override
    public String describe() {
        return "fill-na " + String.join(", ", columns) + " with " + Messages.quote(value);
    }
}
