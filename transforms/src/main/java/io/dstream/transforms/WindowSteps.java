package io.dstream.transforms;

import io.dstream.Source;
import io.dstream.expr.Expr;
import io.dstream.transforms.step.Assignments;
import io.dstream.transforms.step.Step;
import java.util.List;
import java.util.Map;

/** The steps of {@link Pipeline} that give each row something of its neighbours. */
public interface WindowSteps extends Source {
    /** Adds any step. */
    Pipeline then(Step step);

    /** Does what {@link #window(Over, String...)} does, with aggregates over the whole of each segment. */
    default Pipeline window(String... definitions) {
        return window(Over.group(), definitions);
    }

    /**
     * Computes columns as {@code mutate} does, from expressions that may also hold aggregates, {@code lag}, {@code lead},
     * {@code row_number} and {@code rank}, such as {@code dev = v - mean(v)}. Every row is kept, in order.
     */
    default Pipeline window(Over over, String... definitions) {
        return then(over.toStep(Assignments.parse(definitions)));
    }

    /** Does what {@link #window(Over, String...)} does, given expressions by name in the order of the map. */
    default Pipeline window(Over over, Map<String, Expr> values) {
        return then(over.toStep(Assignments.of(values)));
    }

    /** Fills the nulls and NaNs of some columns, within each segment. */
    default Pipeline fillNA(Fill fill, String... columns) {
        return then(fill.toStep(List.of(columns)));
    }

    /**
     * Appends the other columns of the nearest row in time of another table, or nulls. Neither need be sorted, and every
     * row is kept, in order. Names that clash get {@code _right}.
     */
    default Pipeline asofJoin(Source right, AsOf match) {
        return then(match.toStep(right));
    }
}
