package io.dstream.stats.features;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.Inference;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.ExpressionStage;
import io.dstream.transforms.internal.operator.SlicedStage;
import io.dstream.transforms.step.Stage;
import java.util.Arrays;
import java.util.List;

/** What the steps of this package share: their operands, and the stage that appends their results. */
final class FeatureColumns {
    private static final int MAX_COLUMNS = 10_000;

    /** Up to so many columns, whole chunks of them fit the buffers of a reading thread. */
    private static final int FEW = 8;

    private FeatureColumns() {}

    /** Appends expressions of the input's columns. Unlike {@code mutate}, it never replaces one. */
    static Stage append(Schema input, List<Assignment> columns) {
        List<Assignment> all = ExpressionStage.passing(input.names());
        all.addAll(columns);
        ExpressionStage stage = new ExpressionStage(input, all);
        return columns.size() <= FEW ? stage : new SlicedStage(stage, columns.size());
    }

    /** Returns the distinct columns of some names. */
    static List<Field> fields(Schema input, List<String> names) {
        return Arrays.stream(ColumnNames.positions(input, names))
                .distinct()
                .mapToObj(input::field)
                .toList();
    }

    /** Returns a column of numbers as an operand, which is a float64 if it must be or if the column is a decimal. */
    static Expr number(String step, Schema input, Field field, boolean asFloat) {
        Expr column = Expr.col(field.name());
        if (Inference.isUntyped(field)) {
            return column.cast(Type.FLOAT64);
        }
        ColumnNames.requireNumbers(step, input, new int[] {input.position(field.name())});
        return asFloat || field.type().isDecimal() ? column.cast(Type.FLOAT64) : column;
    }

    static void checkCount(String step, double count) {
        if (count > MAX_COLUMNS) {
            throw new PlanException(
                    step + " would add more than " + MAX_COLUMNS + " columns, the limit. Ask for less.");
        }
    }
}
