package io.dstream.stats.internal.replay;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.DoubleColumn;
import io.dstream.Dstream;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.step.Transform;
import org.jspecify.annotations.Nullable;

/** Passes rows on, and at their end refuses a column of floats that has been centered already, as its mean of zero shows. */
final class CenteredRowsCheck extends Transform {
    private static final double ROUNDING = 1e-9;

    private final int[] positions;
    private final String everyStep;
    private double[] sums;
    private double[] magnitudes;

    CenteredRowsCheck(Dstream rows, int[] positions, String everyStep) {
        super(rows, rows.schema());
        this.positions = positions;
        this.everyStep = everyStep;
        this.sums = new double[positions.length];
        this.magnitudes = new double[positions.length];
    }

    @Override
    protected @Nullable Chunk produce() {
        Chunk chunk = nextInput();
        for (int index = 0; index < positions.length; index++) {
            if (chunk != null) {
                add(index, chunk.column(positions[index]).asDoubles());
            } else if (Math.abs(sums[index]) < ROUNDING * magnitudes[index]) {
                String column = schema().names().get(positions[index]);
                throw new DataException(Diagnostic.of(
                                "The fit centers " + Messages.quote(column)
                                        + " itself, but its mean in these rows is zero already. If they went through "
                                        + everyStep + " with those of the fit, use ",
                                Preparation.PREPARED,
                                ". If they were not centered, use ",
                                Preparation.RAW,
                                ".")
                        .inColumn(column));
            }
        }
        return chunk;
    }

    private void add(int index, DoubleColumn column) {
        for (int row = 0; row < column.size(); row++) {
            double value = column.isNull(row) ? Double.NaN : column.get(row);
            if (Double.isFinite(value)) {
                sums[index] += value;
                magnitudes[index] += Math.abs(value);
            }
        }
    }

    @Override
    protected void forget() {
        sums = new double[positions.length];
        magnitudes = new double[positions.length];
    }
}
