package io.dstream.stats.internal.encode;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.Field;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.internal.Inference;
import io.dstream.stats.internal.json.DocumentValue;
import java.io.IOException;

/** Replaces null and NaN by a value, which is spelt as in CSV. */
public record ImputeRule(String column, Type type, String value) implements ExpressionRule {
    public static final String KIND = "impute";

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public Expr expression(Field field) {
        Expr values = Expr.col(field.name());
        Type result = field.type();
        if (type.equals(Type.FLOAT64)) {
            // Left to coalesce, an integer that a float would round is an error.
            values = result.isInteger() ? values : ExpressionRule.floats(field, KIND);
            result = result.isInteger() ? result : type;
        } else if (type.equals(Type.STRING) || Inference.isUntyped(field)) {
            values = values.cast(type);
            result = type;
        } else if (FittedLevels.family(type) != FittedLevels.family(result)) {
            throw FittedLevels.mismatch(field, type);
        }
        Expr present = result.isFloat() ? ExpressionRule.withoutNaN(values) : values;
        return Expr.call("coalesce", present, Expr.lit(value).cast(type));
    }

    @Override
    public void write(JsonGenerator json) throws IOException {
        json.writeStringField("type", type.toString());
        json.writeStringField("value", value);
    }

    public static ImputeRule read(String column, DocumentValue saved) {
        Type type = FittedLevels.readType(saved);
        return new ImputeRule(column, type, FittedLevels.readValue(saved.get("value"), type));
    }
}
