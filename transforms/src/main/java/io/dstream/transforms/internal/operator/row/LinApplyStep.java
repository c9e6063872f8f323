package io.dstream.transforms.internal.operator.row;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.EmptyColumns;
import io.dstream.transforms.internal.operator.SliceOperator;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Adds columns that are weighted sums of others. It has a row of weights for each name, and a weight for each column. */
public record LinApplyStep(List<String> names, List<String> columns, List<List<Double>> weights) implements Step {
    public LinApplyStep {
        names = List.copyOf(names);
        columns = ColumnNames.atLeastOne("lin-apply", columns);
        if (names.isEmpty() || names.size() != weights.size()) {
            throw new PlanException("lin-apply needs a row of weights for each of one or more new columns, but has "
                    + Messages.count(weights.size(), "row") + " for " + Messages.count(names.size(), "name") + ".");
        }
        for (int index = 0; index < names.size(); index++) {
            List<Double> row = weights.get(index);
            if (row.size() != columns.size() || !row.stream().allMatch(Double::isFinite)) {
                throw new PlanException(ColumnErrors.naming(
                        "",
                        names.get(index),
                        " needs one finite weight for each of " + Messages.list(columns)
                                + ". A weight of 0 leaves a column out."));
            }
        }
    }

    public static LinApplyStep of(List<String> names, List<String> columns, double[][] weights) {
        return new LinApplyStep(
                names,
                columns,
                Arrays.stream(weights)
                        .map(row -> Arrays.stream(row).boxed().toList())
                        .toList());
    }

    @Override
    public Stage plan(Schema input) {
        int[] positions = columns.stream().mapToInt(input::position).toArray();
        return EmptyColumns.asNumbers(input, positions, typed -> stage(typed, positions));
    }

    private ScanStage stage(Schema input, int[] positions) {
        ColumnNames.requireNumbers("lin-apply", input, positions);
        Projection.Builder builder = Projection.from(input);
        names.forEach(name -> builder.add(new Field(name, Type.FLOAT64)));
        Projection output = builder.build();
        return ScanStage.of(
                output.schema(),
                wanted -> ColumnNames.union(output.needs(wanted), positions),
                (stream, request) -> MorselScan.append(
                        SliceOperator.forCells(stream, names.size(), request.run()),
                        new RowOperator(output.schema(), () -> new WeightedSums(input, output)),
                        request.run()));
    }

    @Override
    public String describe() {
        return "lin-apply " + Messages.list(names) + " from " + Messages.list(columns);
    }

    private final class WeightedSums implements UnaryOperator<Chunk> {
        private final Projection output;
        private final List<Evaluator> terms = new ArrayList<>();
        private final DoubleColumnBuffer[] sums;

        WeightedSums(Schema input, Projection output) {
            this.output = output;
            for (String name : columns) {
                terms.add(Evaluator.of(new Assignment(name, Expr.col(name).cast(Type.FLOAT64)), input));
            }
            this.sums = new DoubleColumnBuffer[weights.size()];
            Arrays.setAll(sums, index -> new DoubleColumnBuffer(Type.FLOAT64));
        }

        @Override
        public Chunk apply(Chunk chunk) {
            DoubleColumn[] values = new DoubleColumn[terms.size()];
            Arrays.setAll(values, term -> terms.get(term).evaluate(chunk).asDoubles());
            Column[] results = new Column[sums.length];
            Arrays.setAll(results, index -> weightedSum(values, weights.get(index), sums[index]));
            return output.apply(chunk, results);
        }

        private static Column weightedSum(DoubleColumn[] values, List<Double> weights, DoubleColumnBuffer sum) {
            int size = values[0].size();
            double[] out = sum.resize(size);
            Arrays.fill(out, 0, size, 0);
            for (int term = 0; term < values.length; term++) {
                double weight = weights.get(term);
                DoubleColumn column = values[term];
                if (weight != 0) {
                    sum.addNullsOf(column);
                    for (int row = 0; row < size; row++) {
                        out[row] += weight * column.raw(row);
                    }
                }
            }
            return sum.column();
        }
    }
}
