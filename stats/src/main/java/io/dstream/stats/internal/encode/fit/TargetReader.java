package io.dstream.stats.internal.encode.fit;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.DoubleColumn;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.internal.encode.ExpressionRule;
import io.dstream.stats.internal.encode.Folds;
import io.dstream.transforms.eval.Evaluator;

/** Reads the column that encoders learn from, deals its rows into folds, and keeps the totals of all levels together. */
final class TargetReader {
    private final String name;
    private final Evaluator evaluator;
    private final boolean isBinary;
    private final Folds dealer;
    private final FoldTotals totals;
    private double[] values = {};
    private int[] folds = {};
    private int[] zeros = {};
    private long rows;
    private long missing;

    TargetReader(Schema schema, int position, boolean isBinary, int foldCount) {
        this.name = schema.field(position).name();
        this.evaluator =
                Evaluator.of(new Assignment(name, ExpressionRule.floats(schema.field(position), "A target")), schema);
        this.isBinary = isBinary;
        this.dealer = new Folds(foldCount);
        this.totals = new FoldTotals(foldCount);
    }

    void read(Chunk chunk) {
        DoubleColumn column = evaluator.evaluate(chunk).asDoubles();
        if (values.length < chunk.size()) {
            values = new double[chunk.size()];
            zeros = new int[chunk.size()];
        }
        for (int row = 0; row < chunk.size(); row++) {
            double value = column.get(row);
            values[row] = value;
            if (Double.isNaN(value)) {
                missing++;
            } else if (isBinary ? value != 0 && value != 1 : Double.isInfinite(value)) {
                String rule = isBinary ? "0 or 1, or a bool, for weight-of-evidence." : "finite.";
                throw new RowException(
                        rows + row,
                        Diagnostic.of("column " + Messages.quote(name) + ": it is " + column.text(row)
                                        + ", but a target must be " + rule)
                                .inColumn(name));
            }
        }
        folds = dealer.of(rows, chunk.size());
        rows += chunk.size();
        addTo(totals, zeros, 1, chunk.size());
    }

    /** Adds the targets of the latest chunk to the totals of its rows' levels, of which there are now so many. */
    void addTo(FoldTotals byLevel, int[] levels, int levelCount, int size) {
        byLevel.add(levels, levelCount, folds, values, size);
    }

    /** Returns the totals of all rows, as those of level 0. */
    FoldTotals totals() {
        return totals;
    }

    void finish(Run run) {
        if (missing == rows) {
            throw LevelEncoderFitter.noValues(name);
        }
        double mean = totals.mean(0, FoldTotals.NO_FOLD);
        if (!Double.isFinite(mean)) {
            throw new DataException(
                    Diagnostic.of("The target " + Messages.quote(name) + " is too large to add up. Scale it first.")
                            .inColumn(name));
        }
        if (isBinary && (mean == 0 || mean == 1)) {
            throw new DataException(Diagnostic.of("The target " + Messages.quote(name) + " is " + (int) mean
                            + " in every row, but weight-of-evidence needs both 0 and 1.")
                    .inColumn(name));
        }
        if (missing > 0) {
            run.notice("The target " + Messages.quote(name) + " is missing in " + Messages.count(missing, "row")
                    + ". Such rows are encoded, but not learnt from.");
        }
    }
}
