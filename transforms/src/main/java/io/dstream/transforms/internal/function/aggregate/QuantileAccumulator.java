package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingQuantile;
import java.util.function.Function;

/** {@code median} and {@code quantile}: exact, on the line between the two nearest values. A time is rounded to a tick. */
final class QuantileAccumulator extends SortingAccumulator {
    private final Type values;
    private final double share;

    // The bits of the two values around the position, in the group at hand.
    private long below;
    private long above;

    QuantileAccumulator(Type values, double share) {
        super(values.hasUnit() ? values : Type.FLOAT64, values, true, 1);
        this.values = values;
        this.share = share;
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingQuantile(type(), share);
    }

    @Override
    void choose(Chunk rows) {
        chosen.removeNulls(rows.column(VALUE_COLUMN));
    }

    private double position(int group) {
        return AggregateMath.position(share, get(group, COUNT));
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
            times.append(AggregateMath.between(below, above, fraction));
        } else {
            ((DoubleColumnBuffer) out).append(AggregateMath.between(asDouble(below), asDouble(above), fraction));
        }
    }

    private double asDouble(long bits) {
        return values.isFloat() ? Double.longBitsToDouble(bits) : Doubles.nearest(bits, TypeRules.isUint64(values));
    }
}
