package io.dstream.stats.internal.replay;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.transforms.eval.Evaluator;
import java.util.List;

/**
 * Looks for signs that a column has been centered already. A whole table shows it by its mean. Some of its rows show it by their
 * digits: recorded numbers are short, centering makes them long, and only the same mean and scale make them all short again.
 */
final class CenteringEvidence {
    private static final double ROUNDING = 1e-9;

    /** The error of centering a value and undoing that, in units of the last place. */
    private static final int ROUND_TRIP_ULPS = 16;

    /** A raw value loses each digit by a chance of one in ten. */
    private static final int DIGITS_OF_EACH = 2;

    private static final int DIGITS_OF_ALL = 8;

    /** So large that subtracting a mean leaves it as it is. */
    private static final double HUGE = 0x1p200;

    private final double mean;
    private final double scale;
    private double sum;
    private double magnitude;
    private double previous = Double.NaN;
    private long digitsLost;
    private boolean hasRawValue;

    /** Takes the formula that centers a column in its place, and finds its mean and scale from two values. */
    CenteringEvidence(Assignment centering) {
        Schema schema = Schema.of(List.of(new Field(centering.name(), Type.FLOAT64)));
        Column probed = Evaluator.of(centering, schema).evaluate(Chunk.of(schema, Column.of(Type.FLOAT64, 0.0, HUGE)));
        this.scale = probed instanceof DoubleColumn centered ? HUGE / centered.raw(1) : Double.NaN;
        this.mean = probed instanceof DoubleColumn centered ? -centered.raw(0) * scale : Double.NaN;
    }

    void add(DoubleColumn column) {
        for (int row = 0; row < column.size(); row++) {
            double value = column.isNull(row) ? Double.NaN : column.get(row);
            if (Double.isFinite(value)) {
                sum += value;
                magnitude += Math.abs(value);
                if (!hasRawValue && value != previous) {
                    int lost = digitsLostByRestoring(value);
                    hasRawValue = lost < DIGITS_OF_EACH;
                    digitsLost += lost;
                    previous = value;
                }
            }
        }
    }

    boolean hasMeanOfZero() {
        return Math.abs(sum) < ROUNDING * magnitude;
    }

    boolean restoresToShortNumbers() {
        return !hasRawValue && digitsLost >= DIGITS_OF_ALL;
    }

    private int digitsLostByRestoring(double value) {
        double size = Math.abs(value * scale) + Math.abs(mean);
        return trailingZeros(value * scale + mean, size) - trailingZeros(value, size / scale);
    }

    /** Counts the zeros that end a decimal number, down to the last digit that arithmetic on numbers of some size leaves sure. */
    private static int trailingZeros(double value, double size) {
        double error = ROUND_TRIP_ULPS * Math.ulp(size);
        double lastPlace = Math.ceil(Math.log10(error));
        int zeros = 0;
        for (double unit = Math.pow(10, lastPlace + 1);
                unit < size && Math.abs(Math.IEEEremainder(value, unit)) <= error;
                unit = Math.pow(10, lastPlace + zeros + 1)) {
            zeros++;
        }
        return zeros;
    }
}
