package io.dstream.stats.encode;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.Field;
import io.dstream.Inference;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.stats.json.JsonValue;
import java.io.IOException;

/** Replaces null and NaN by a value, which is spelt as in CSV. */
record Fill(String column, Type type, String value) implements ExpressionRule {
    static final String KIND = "impute";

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
        } else if (Levels.family(type) != Levels.family(result)) {
            throw Levels.mismatch(field, type);
        }
        Expr present = result.isFloat() ? ExpressionRule.withoutNaN(values) : values;
        return Expr.call("coalesce", present, Expr.lit(value).cast(type));
    }

    @Override
    public void write(JsonGenerator json) throws IOException {
        json.writeStringField("type", type.toString());
        json.writeStringField("value", value);
    }

    static Fill read(String column, JsonValue saved) {
        Type type = Levels.readType(saved);
        return new Fill(column, type, Levels.readValue(saved.get("value"), type));
    }
}
