package io.dstream.stats.internal.design;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.expr.Node;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.formula.Variable;
import io.dstream.transforms.eval.Evaluator;

/** Reads a variable that is a number. */
final class NumericVariableReader extends VariableReader {
    NumericVariableReader(Variable variable, Schema schema) {
        super(variable, asFloats(variable, schema));
    }

    private static Evaluator asFloats(Variable variable, Schema schema) {
        Evaluator plain = variable.evaluator(schema);
        Field field = plain.field();
        if (field.type().isFloat()) {
            return plain;
        }
        boolean isEmpty =
                variable.value().node() instanceof Node.Name column && Inference.isUntyped(schema.field(column.name()));
        if (!field.type().isNumber()
                && !field.type().isDecimal()
                && !field.type().equals(Type.BOOL)
                && !isEmpty) {
            String advice = field.type().isHeldAsBytes()
                    ? "Convert it first."
                    : "Make one of it, as with epoch(x) or seconds(x), or write factor(x) for categories.";
            throw new TypeException(
                    "The model needs a number for " + Messages.quote(variable.label()) + ", which is "
                            + field.type().withArticle() + ". " + advice,
                    field);
        }
        return Variable.of(variable.label(), variable.value().cast(Type.FLOAT64))
                .evaluator(schema);
    }

    @Override
    void convert(Column column, double[] out) {
        DoubleColumn numbers = (DoubleColumn) column;
        for (int row = 0; row < numbers.size(); row++) {
            out[row] = numbers.raw(row);
        }
    }
}
