package io.dstream.stats.internal.encode;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.Field;
import io.dstream.expr.Expr;
import io.dstream.stats.internal.json.DocumentValue;
import java.io.IOException;

/** Gives the distance from a mean, in deviations. The training range, which is for a later model, is NaN once loaded. */
public record StandardizeRule(String column, double mean, double deviation, double min, double max)
        implements ExpressionRule {
    public static final String KIND = "standardize";

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public Expr expression(Field field) {
        return ExpressionRule.floats(field, KIND).minus(mean).divide(deviation);
    }

    @Override
    public void write(JsonGenerator json) throws IOException {
        json.writeNumberField("mean", mean);
        json.writeNumberField("sd", deviation);
    }

    public static StandardizeRule read(String column, DocumentValue saved) {
        StandardizeRule scale = new StandardizeRule(
                column, saved.get("mean").asDouble(), saved.get("sd").asDouble(), Double.NaN, Double.NaN);
        if (!Double.isFinite(scale.mean) || !Double.isFinite(scale.deviation) || scale.deviation <= 0) {
            throw saved.invalid("the mean must be finite, and the sd finite and positive");
        }
        return scale;
    }
}
