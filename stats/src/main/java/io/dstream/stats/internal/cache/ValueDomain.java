package io.dstream.stats.internal.cache;

import io.dstream.Column;
import io.dstream.RowException;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;

/**
 * The values that a variable may have, apart from being missing.
 *
 * @param lowest the least
 * @param highest the greatest
 * @param isWhole whether fractions are refused
 * @param rule what a user is told of another value
 */
public record ValueDomain(double lowest, double highest, boolean isWhole, String rule) {
    public static final ValueDomain FINITE =
            from(-Double.MAX_VALUE, "A model needs finite numbers. Leave such rows out with filter.");
    static final ValueDomain WEIGHT = from(0, "A weight must be finite and not negative.");
    public static final ValueDomain EVENT = new ValueDomain(
            0,
            1,
            true,
            "An event must be 1 or true, and a censored time 0 or false. Give a condition such as \"status = 2\".");

    public static ValueDomain from(double lowest, String rule) {
        return new ValueDomain(lowest, Double.MAX_VALUE, false, rule);
    }

    /** Tells whether any of the first values of a variable is missing, and throws if another is not allowed. */
    boolean findsMissing(double[] values, int rows, String label) {
        boolean found = false;
        for (int row = 0; row < rows; row++) {
            double value = values[row];
            if (!(value >= lowest && value <= highest) || (isWhole && value != Math.rint(value))) {
                if (!Double.isNaN(value)) {
                    throw refusal(row, label, value);
                }
                found = true;
            }
        }
        return found;
    }

    private RowException refusal(int row, String label, double value) {
        return new RowException(
                row,
                Diagnostic.of(Messages.quote(label) + ": the value is "
                                + Column.of(Type.FLOAT64, value).text(0) + ". " + rule)
                        .inColumn(label));
    }
}
