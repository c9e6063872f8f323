package io.dstream.transforms.window;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.Doubles;
import io.dstream.LongColumn;
import io.dstream.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numbers and times as longs that order as they do: -0.0 equals 0.0, and NaN is above infinity. */
final class Ordinals {
    /** Below this many ticks, a double holds a share of a span to well within one. */
    private static final double EXACT_SPAN = 0x1p50;

    private Ordinals() {}

    static long of(Column values, int row) {
        if (values instanceof DoubleColumn floats) {
            return Doubles.orderKey(floats.raw(row));
        }
        return ((LongColumn) values).raw(row) ^ (isUnsigned(values.type()) ? Long.MIN_VALUE : 0);
    }

    static boolean isUnsigned(Type type) {
        return type.kind() == Type.Kind.UINT64;
    }

    /** Reads the low half as signed, so that a small negative integer is not the difference of two huge numbers. */
    static double wideToDouble(long high, long low) {
        return (double) (high + (low >>> 63)) * 0x1p64 + (double) low;
    }

    /** Returns the double nearest to a number, or to the count of a time. */
    static double nearestDouble(Column values, int row) {
        if (values instanceof DoubleColumn floats) {
            return floats.raw(row);
        }
        return Doubles.nearest(((LongColumn) values).raw(row), isUnsigned(values.type()));
    }

    /** Returns the float at a share of the way from one to another, however far apart they are. */
    static double between(double from, double to, double share) {
        double span = to - from;
        if (share == 0 || share == 1) {
            return share == 0 ? from : to;
        }
        return Double.isFinite(span) && share != 0.5 ? from + span * share : from * (1 - share) + to * share;
    }

    /** Returns the nearest tick at a share of the way from one time to another. */
    static long between(long from, long to, double share) {
        if (Math.abs((double) to - (double) from) < EXACT_SPAN) {
            return from + Math.round((double) (to - from) * share);
        }
        BigDecimal span = BigDecimal.valueOf(to).subtract(BigDecimal.valueOf(from));
        BigDecimal ticks = span.multiply(BigDecimal.valueOf(share));
        return from + ticks.setScale(0, RoundingMode.HALF_UP).longValue();
    }
}
