package io.dstream.stats.internal.encode;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.eval.Evaluator;
import java.util.List;

/** A rule that replaces its column by an expression of it. */
public interface ExpressionRule extends EncodingRule {
    /** Checks the type of the column. */
    Expr expression(Field field);

    @Override
    default List<Field> plan(Schema input) {
        return List.of(evaluator(input).field());
    }

    @Override
    default Coder open(Schema input, Run run) {
        Evaluator evaluator = evaluator(input);
        return (chunk, rowsBefore) -> {
            try {
                return new Column[] {evaluator.evaluate(chunk)};
            } catch (RowException failure) {
                throw failure.at(rowsBefore + failure.row());
            }
        };
    }

    private Evaluator evaluator(Schema input) {
        Field field = input.field(column());
        return Evaluator.of(new Assignment(field.name(), expression(field)), input);
    }

    /** Returns a column of numbers or bools as float64. So is one with no values, which a file gives as text. */
    static Expr floats(Field field, String user) {
        Type type = field.type();
        if (!type.isNumber() && !type.isDecimal() && !type.equals(Type.BOOL) && !Inference.isUntyped(field)) {
            throw new TypeException(
                    user + " needs numbers, but " + Messages.quote(field.name()) + " is " + type.withArticle() + ".",
                    field);
        }
        return Expr.col(field.name()).cast(Type.FLOAT64);
    }

    static Expr withoutNaN(Expr floats) {
        return Expr.call("null_if", floats, Double.NaN);
    }
}
