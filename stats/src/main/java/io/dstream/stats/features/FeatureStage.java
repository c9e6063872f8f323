package io.dstream.stats.features;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.Inference;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.SlicedStage;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.RowStage;
import io.dstream.transforms.step.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** Appends expressions of the input's columns. Unlike {@code mutate}, it never replaces one, and skips those unread. */
final class FeatureStage implements RowStage {
    private static final int MAX_COLUMNS = 10_000;

    /** Up to so many columns, whole chunks of them fit the buffers of a reading thread. */
    private static final int FEW = 8;

    private final Schema input;
    private final List<Assignment> columns;
    private final List<BitSet> reads = new ArrayList<>();
    private final Projection output;

    private FeatureStage(Schema input, List<Assignment> columns) {
        this.input = input;
        this.columns = columns;
        Projection.Builder builder = Projection.from(input);
        for (Assignment column : columns) {
            Evaluator evaluator = Evaluator.of(column, input);
            builder.add(evaluator.field());
            reads.add(evaluator.reads());
        }
        output = builder.build();
    }

    static Stage of(Schema input, List<Assignment> columns) {
        FeatureStage stage = new FeatureStage(input, columns);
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

    @Override
    public Schema schema() {
        return output.schema();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        BitSet needed = output.needs(wanted);
        output.computedAmong(wanted).stream().forEach(index -> needed.or(reads.get(index)));
        return needed;
    }

    @Override
    public long rowsNeeded(long rowsWanted) {
        return rowsWanted;
    }

    @Override
    public UnaryOperator<Chunk> newFunction(BitSet wanted) {
        int[] indexes = output.computedAmong(wanted).stream().toArray();
        List<Evaluator> evaluators = Arrays.stream(indexes)
                .mapToObj(index -> Evaluator.of(columns.get(index), input))
                .toList();
        Column[] computed = new Column[columns.size()];
        return chunk -> {
            for (int index = 0; index < indexes.length; index++) {
                computed[indexes[index]] = evaluators.get(index).evaluate(chunk);
            }
            return output.apply(chunk, computed);
        };
    }
}
