package io.dstream.stats.internal.design;

import java.io.Serializable;
import java.util.Arrays;

/**
 * A combination of columns that was zero in every row of a fit. The fit says nothing of a row in which it is not, such as
 * one in an empty cell of an interaction.
 *
 * @param columns those that take part
 * @param factors one for each of them
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Constraint(DesignMatrix columns, double[] factors) implements Serializable {
    /** What the rounding of the factors may leave of the sum, as a share of its parts. */
    private static final double ROUNDING = 1e-6;

    /** Returns the arrays that {@link #blankBreaches} works in. */
    public static double[][] workspace(int rows) {
        return new double[3][rows];
    }

    /** Puts NaN in the results of those of the first rows that break it. */
    public void blankBreaches(double[][] variables, int rows, double[][] workspace, double[] results) {
        double[] values = workspace[0];
        double[] sums = workspace[1];
        double[] magnitudes = workspace[2];
        Arrays.fill(sums, 0, rows, 0);
        Arrays.fill(magnitudes, 0, rows, 0);
        for (int column = 0; column < factors.length; column++) {
            columns.compute(column, variables, rows, values);
            for (int row = 0; row < rows; row++) {
                sums[row] += factors[column] * values[row];
                magnitudes[row] += Math.abs(factors[column] * values[row]);
            }
        }
        for (int row = 0; row < rows; row++) {
            if (Math.abs(sums[row]) > ROUNDING * magnitudes[row]) {
                results[row] = Double.NaN;
            }
        }
    }
}
