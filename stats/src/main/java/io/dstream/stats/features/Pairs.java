package io.dstream.stats.features;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * Appends a column for each pair of some columns of numbers, and each kind. Types, nulls and overflow are those of the
 * same expression in {@code mutate}.
 *
 * @param columns two or more; the earlier of a pair is on the left
 * @param kinds how each pair is combined
 */
public record Pairs(List<String> columns, List<Kind> kinds) implements Step {
    /** A way to combine {@code a} and {@code b}. The result is null if either is. */
    public enum Kind {
        /** Gives {@code a_times_b}. */
        PRODUCT("times"),
        /** Gives {@code a_over_b}, a float64 that is infinite or NaN where {@code b} is 0. */
        RATIO("over"),
        /** Gives {@code a_plus_b}. */
        SUM("plus"),
        /** Gives {@code a_minus_b}. */
        DIFFERENCE("minus"),
        /** Gives {@code a_absdiff_b}. */
        ABSOLUTE_DIFFERENCE("absdiff"),
        /** Gives {@code a_min_b}. */
        MIN("min"),
        /** Gives {@code a_max_b}. */
        MAX("max");

        private final String word;

        Kind(String word) {
            this.word = word;
        }

        private Expr of(Expr left, Expr right) {
            return switch (this) {
                case PRODUCT -> left.times(right);
                case RATIO -> left.divide(right);
                case SUM -> left.plus(right);
                case DIFFERENCE -> left.minus(right);
                case ABSOLUTE_DIFFERENCE -> MAX.of(left, right).minus(MIN.of(left, right));
                case MIN ->
                    Expr.when(left.le(right), left).when(left.gt(right), right).otherwise(null);
                case MAX ->
                    Expr.when(left.ge(right), left).when(left.lt(right), right).otherwise(null);
            };
        }
    }

    /** Copies the lists. */
    public Pairs {
        if (kinds.isEmpty()) {
            throw new PlanException("pairs needs at least one kind.");
        }
        columns = List.copyOf(columns);
        kinds = kinds.stream().distinct().toList();
    }

    /** Returns the step for one kind. */
    public static Pairs of(Kind kind, String... columns) {
        return new Pairs(List.of(columns), List.of(kind));
    }

    @Override
    public Stage plan(Schema input) {
        List<Field> fields = FeatureColumns.fields(input, columns);
        if (fields.size() < 2) {
            throw new PlanException("pairs needs at least two different columns.");
        }
        FeatureColumns.checkCount("pairs", fields.size() * (fields.size() - 1.0) / 2 * kinds.size());
        List<Assignment> results = new ArrayList<>();
        for (int first = 0; first < fields.size(); first++) {
            Field left = fields.get(first);
            for (Field right : fields.subList(first + 1, fields.size())) {
                for (Kind kind : kinds) {
                    Expr value = kind.of(
                            FeatureColumns.number("pairs", input, left, false),
                            FeatureColumns.number("pairs", input, right, false));
                    results.add(new Assignment(left.name() + "_" + kind.word + "_" + right.name(), value));
                }
            }
        }
        return FeatureColumns.append(input, results);
    }

    @Override
    public Locality locality() {
        return Locality.ROW;
    }

    @Override
    public String describe() {
        return "pairs " + String.join(", ", columns);
    }
}
