package io.dstream.stats.internal.encode.fit;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.internal.encode.EncodingRule;
import io.dstream.stats.internal.encode.EncodingRule.Fitted;
import io.dstream.stats.internal.encode.ExpressionRule;
import io.dstream.stats.internal.encode.ImputeRule;
import io.dstream.stats.internal.encode.StandardizeRule;
import io.dstream.stats.internal.encode.fit.EncoderSpec.Kind;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Fits the encoders that need only a column's mean, median or deviation, by one {@code aggregate}. */
@SuppressWarnings("serial") // Its step never leaves this process.
public final class NumberEncoderFitter {
    private static final String CENTER = "center of ";
    private static final String SPREAD = "spread of ";
    private static final String MIN = "min of ";
    private static final String MAX = "max of ";

    private NumberEncoderFitter() {}

    public static Map<String, Fitted> fit(Pipeline rows, Map<String, EncoderSpec> columns) {
        Map<String, Expr> statistics = new LinkedHashMap<>();
        columns.forEach((column, encoder) -> {
            Expr values = ExpressionRule.withoutNaN(Expr.col(column).cast(Type.FLOAT64));
            statistics.put(
                    CENTER + column, Expr.call(encoder.kind() == Kind.IMPUTE_MEDIAN ? "median" : "mean", values));
            if (encoder.kind() == Kind.STANDARDIZE) {
                statistics.put(SPREAD + column, Expr.call("sd", values));
                statistics.put(MIN + column, Expr.call("min", values));
                statistics.put(MAX + column, Expr.call("max", values));
            }
        });
        Pipeline totals =
                rows.unsegment().then(input -> requireNumbers(input, columns)).aggregate(statistics);
        Map<String, Fitted> fitted = new HashMap<>();
        // Unlike a copy into a frame, a cursor leaves a pipe fit to be read again.
        try (Dstream result = totals.open()) {
            result.next();
            columns.forEach(
                    (column, encoder) -> fitted.put(column, new Fitted(rule(column, encoder, result.chunk(), rows))));
        }
        return fitted;
    }

    private static Stage requireNumbers(Schema input, Map<String, EncoderSpec> columns) {
        columns.forEach((column, encoder) -> ExpressionRule.floats(
                input.field(column),
                encoder.kind() == Kind.STANDARDIZE ? StandardizeRule.KIND : "Unless it is by the mode, impute"));
        return Projection.from(input).build();
    }

    private static EncodingRule rule(String column, EncoderSpec encoder, Chunk statistics, Pipeline rows) {
        Column center = statistics.get(CENTER + column);
        if (center.isNull(0)) {
            throw LevelEncoderFitter.noValues(column);
        }
        double value = finite(center, column);
        if (encoder.kind() != Kind.STANDARDIZE) {
            return new ImputeRule(column, Type.FLOAT64, center.text(0));
        }
        Column spread = statistics.get(SPREAD + column);
        double min = finite(statistics.get(MIN + column), column);
        double max = finite(statistics.get(MAX + column), column);
        if (spread.isNull(0) || finite(spread, column) == 0) {
            rows.settings()
                    .notices()
                    .accept(Messages.quote(column) + " does not vary, so it is centered but not scaled.");
            return new StandardizeRule(column, value, 1, min, max);
        }
        return new StandardizeRule(column, value, finite(spread, column), min, max);
    }

    private static double finite(Column statistic, String column) {
        double value = statistic.asDoubles().get(0);
        if (!Double.isFinite(value)) {
            throw new DataException(Diagnostic.of(
                            Messages.quote(column)
                                    + " has values that are infinite or too large to add up. Drop or replace them before encode.")
                    .inColumn(column));
        }
        return value;
    }
}
