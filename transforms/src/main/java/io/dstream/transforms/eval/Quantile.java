package io.dstream.transforms.eval;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Doubles;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** {@code median} and {@code quantile}: exact, on the line between the two nearest values. A time is rounded to a tick. */
final class Quantile extends Collecting {
    /** How far, as a share of the position, rounding can put it from a whole number that it should be. */
    private static final double ROUNDING = 0x1p-51;

    private final Type values;
    private final double share;

    // The bits of the two values around the position, in the group at hand.
    private long below;
    private long above;

    Quantile(Type values, double share) {
        super(values.hasUnit() ? values : Type.FLOAT64, values, true, 1);
        this.values = values;
        this.share = share;
    }

    @Override
    void choose(Chunk rows) {
        chosen.removeNulls(rows.column(VALUE_COLUMN));
    }

    private double position(int group) {
        double position = share * (double) (get(group, COUNT) - 1);
        return Math.abs(position - Math.rint(position)) <= position * ROUNDING ? Math.rint(position) : position;
    }

    @Override
    void take(int group, long index, Column column, int from, int to, ColumnBuffer out) {
        long row = from + ((long) position(group) - index);
        below = row >= from && row < to ? bits(column, (int) row) : below;
        above = row + 1 >= from && row + 1 < to ? bits(column, (int) row + 1) : above;
    }

    private static long bits(Column column, int row) {
        return column instanceof DoubleColumn floats
                ? Double.doubleToRawLongBits(floats.raw(row))
                : ((LongColumn) column).raw(row);
    }

    @Override
    void conclude(int group, ColumnBuffer out) {
        double fraction = position(group) % 1;
        if (get(group, COUNT) == 0) {
            out.appendNull();
        } else if (out instanceof LongColumnBuffer times) {
            times.append(fraction == 0 ? below : timeBetween(fraction));
        } else {
            double low = asDouble(below);
            ((DoubleColumnBuffer) out).append(fraction == 0 ? low : between(low, asDouble(above), fraction));
        }
    }

    private double asDouble(long bits) {
        return values.isFloat() ? Double.longBitsToDouble(bits) : Doubles.nearest(bits, Types.isUint64(values));
    }

    private static double between(double low, double high, double fraction) {
        double span = high - low;
        return Double.isFinite(span) && fraction != 0.5
                ? low + span * fraction
                : low * (1 - fraction) + high * fraction;
    }

    private long timeBetween(double fraction) {
        BigDecimal span = BigDecimal.valueOf(above).subtract(BigDecimal.valueOf(below));
        return below
                + span.multiply(BigDecimal.valueOf(fraction))
                        .setScale(0, RoundingMode.HALF_UP)
                        .longValue();
    }
}
