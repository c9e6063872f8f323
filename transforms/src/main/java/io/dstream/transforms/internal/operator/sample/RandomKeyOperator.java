package io.dstream.transforms.internal.operator.sample;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.RowException;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.reshape.Sample;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Appends a random key to each row that may be drawn. With weights it is the time until an event whose rate is the
 * weight, so that the lowest ones are drawn in proportion (Efraimidis and Spirakis).
 */
final class RandomKeyOperator extends Transform {
    /**
     * By Hoeffding's inequality, fewer than a fraction f of n keys are below f + MARGIN / sqrt(n) with a chance under
     * exp(-200). So a plain sample need not hold the rows with higher ones.
     */
    private static final double MARGIN = 10;

    private final Sample sample;
    private final @Nullable Evaluator weights;
    private final DoubleColumnBuffer keys = new DoubleColumnBuffer(Type.FLOAT64);
    private final Selection rows = new Selection();
    private final ChunkBuffer kept;
    private SplittableRandom random;
    private long seen;
    private long eligible;

    RandomKeyOperator(Dstream input, Sample sample) {
        super(input, ColumnNames.withOwn(input.schema(), "(random key)", Type.FLOAT64));
        String weight = sample.weight();
        this.sample = sample;
        this.weights = weight == null
                ? null
                : Evaluator.of(new Assignment(weight, Expr.col(weight).cast(Type.FLOAT64)), input.schema());
        this.kept = new ChunkBuffer(schema());
        this.random = new SplittableRandom(sample.seed());
    }

    /** Returns the rows so far that could be drawn, including those left out for their high keys. */
    long eligible() {
        return eligible;
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        double[] numbers = keys.resize(chunk.size());
        for (int row = 0; row < chunk.size(); row++) {
            numbers[row] = random.nextDouble();
        }
        rows.selectAll(chunk.size());
        if (weights != null) {
            weigh(numbers, weights.evaluate(chunk).asDoubles(), weights.field().name());
        }
        seen += chunk.size();
        eligible += rows.size();
        if (weights == null && sample.by().isEmpty()) {
            double bound = sample.fraction() + MARGIN / Math.sqrt((double) seen);
            rows.keepIf(row -> numbers[row] <= bound);
        }
        Column[] columns = Arrays.copyOf(chunk.columns(), schema().size());
        columns[columns.length - 1] = keys.column();
        return kept.filter(chunk.with(schema(), columns), rows);
    }

    private void weigh(double[] numbers, DoubleColumn weightOfRow, String name) {
        for (int row = 0; row < weightOfRow.size(); row++) {
            double weight = weightOfRow.isNull(row) ? 0 : weightOfRow.raw(row);
            if (!(weight >= 0 && Double.isFinite(weight))) {
                throw RowException.inColumn(
                        seen + row,
                        name,
                        weightOfRow.text(row) + " is no weight for sample, which must be finite and not negative.");
            }
            numbers[row] = -StrictMath.log1p(-numbers[row]) / weight;
        }
        rows.keepIf(row -> !weightOfRow.isNull(row) && weightOfRow.raw(row) > 0);
    }

    @Override
    protected void forget() {
        random = new SplittableRandom(sample.seed());
        seen = 0;
        eligible = 0;
    }
}
