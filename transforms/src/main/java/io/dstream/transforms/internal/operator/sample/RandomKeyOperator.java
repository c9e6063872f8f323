package io.dstream.transforms.internal.operator.sample;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.reshape.Sample;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Appends a random key to each row that may be drawn. With weights it is the time until an event whose rate is the
 * weight, so that the lowest ones are drawn in proportion (Efraimidis and Spirakis).
 */
final class RandomKeyOperator extends BaseOperator {
    /**
     * By Hoeffding's inequality, fewer than a fraction f of n keys are below f + MARGIN / sqrt(n) with a chance under
     * exp(-200). So a plain sample need not hold the rows with higher ones.
     */
    private static final double MARGIN = 10;

    private final Schema input;
    private final Sample sample;
    private SplittableRandom random;
    private long seen;
    private long eligible;

    RandomKeyOperator(Schema input, Sample sample) {
        super(ColumnNames.withOwn(input, "(random key)", Type.FLOAT64), 1);
        this.input = input;
        this.sample = sample;
        this.random = new SplittableRandom(sample.seed());
    }

    /** Returns the rows that could be drawn, including those left out for their high keys, once all have been seen. */
    long eligible() {
        return eligible;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new Drawing();
    }

    @Override
    public void rewind() {
        random = new SplittableRandom(sample.seed());
        seen = 0;
        eligible = 0;
    }

    private final class Drawing implements Lane {
        private final @Nullable Evaluator weigher;
        private final DoubleColumnBuffer keys = new DoubleColumnBuffer(Type.FLOAT64);
        private final Selection rows = new Selection();
        private final ChunkBuffer kept = new ChunkBuffer(schema);
        private Chunk chunk = kept.chunk();
        private @Nullable DoubleColumn weights;
        private double[] numbers = {};
        private double bound;

        Drawing() {
            String weight = sample.weight();
            weigher = weight == null
                    ? null
                    : Evaluator.of(new Assignment(weight, Expr.col(weight).cast(Type.FLOAT64)), input);
        }

        @Override
        public void prepare(Chunk some) {
            chunk = some;
            numbers = keys.resize(some.size());
            rows.selectAll(some.size());
            if (weigher != null) {
                weights = weigher.evaluate(some).asDoubles();
                keepWeighty(weights, weigher.field().name());
            }
        }

        private void keepWeighty(DoubleColumn weightOfRow, String name) {
            for (int row = 0; row < weightOfRow.size(); row++) {
                double weight = weightOfRow.isNull(row) ? 0 : weightOfRow.raw(row);
                if (!(weight >= 0 && Double.isFinite(weight))) {
                    throw RowException.inColumn(
                            row,
                            name,
                            weightOfRow.text(row) + " is no weight for sample, which must be finite and not negative.");
                }
            }
            rows.keepIf(row -> !weightOfRow.isNull(row) && weightOfRow.raw(row) > 0);
        }

        @Override
        public void takeTurn(int turn) {
            for (int row = 0; row < chunk.size(); row++) {
                numbers[row] = random.nextDouble();
            }
            seen += chunk.size();
            eligible += rows.size();
            bound = sample.fraction() + MARGIN / Math.sqrt((double) seen);
        }

        @Override
        public Chunk output() {
            if (weights != null) {
                for (int index = 0; index < rows.size(); index++) {
                    int row = rows.get(index);
                    numbers[row] = -StrictMath.log1p(-numbers[row]) / weights.raw(row);
                }
            } else if (sample.by().isEmpty()) {
                rows.keepIf(row -> numbers[row] <= bound);
            }
            Column[] columns = Arrays.copyOf(chunk.columns(), schema.size());
            columns[columns.length - 1] = keys.column();
            return kept.filter(chunk.with(schema, columns), rows);
        }
    }
}
