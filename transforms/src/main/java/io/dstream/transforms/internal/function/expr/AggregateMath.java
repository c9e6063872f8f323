package io.dstream.transforms.internal.function.expr;

import io.dstream.internal.text.Int128;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The last steps of aggregates, which those over groups and over moving windows share so that they agree. */
public final class AggregateMath {
    /** How far, as a share of a position, rounding can put it from a whole number that it should be. */
    private static final double ROUNDING = 0x1p-51;

    /** Below this many ticks, a double holds a share of a span to well within one. */
    private static final double EXACT_SPAN = 0x1p50;

    private AggregateMath() {}

    /** Returns where a quantile lies among some sorted values, counting from 0. */
    public static double position(double share, long count) {
        double position = share * (double) (count - 1);
        return Math.abs(position - Math.rint(position)) <= position * ROUNDING ? Math.rint(position) : position;
    }

    /** Returns the float at a share of the way from one to another, however far apart they are. */
    public static double between(double from, double to, double share) {
        if (share == 0 || share == 1) {
            return share == 0 ? from : to;
        }
        double span = to - from;
        return Double.isFinite(span) && share != 0.5 ? from + span * share : from * (1 - share) + to * share;
    }

    /** Returns the nearest tick at a share of the way from one time to another. */
    public static long between(long from, long to, double share) {
        if (Math.abs((double) to - (double) from) < EXACT_SPAN) {
            return from + Math.round((double) (to - from) * share);
        }
        BigDecimal span = BigDecimal.valueOf(to).subtract(BigDecimal.valueOf(from));
        BigDecimal ticks = span.multiply(BigDecimal.valueOf(share));
        return from + ticks.setScale(0, RoundingMode.HALF_UP).longValue();
    }

    /** Returns Pearson's coefficient, given the sums of the products and of the squares of the deviations. */
    public static double correlation(double products, double xs, double ys) {
        // One root gives exactly 1 on a straight line, but the product may leave the range of a double.
        boolean productFits = xs * ys >= Double.MIN_NORMAL && Double.isFinite(xs * ys);
        double scale = productFits ? Math.sqrt(xs * ys) : Math.sqrt(xs) * Math.sqrt(ys);
        return Double.isFinite(scale) ? Math.max(-1, Math.min(products / scale, 1)) : Double.NaN;
    }

    /** Returns the sample covariance, given the same sums. An infinite value makes a sum of squares NaN, and so the result. */
    public static double covariance(double products, double xs, double ys, double count) {
        return Double.isNaN(xs) || Double.isNaN(ys) ? Double.NaN : products / (count - 1);
    }

    /** Returns an integer of 128 bits as a double. */
    public static double wideToDouble(long high, long low) {
        // Reading the low half as signed keeps a small negative integer from being the difference of two huge numbers.
        return (double) (high + (low >>> 63)) * 0x1p64 + (double) low;
    }

    /** Returns the integer nearest to the mean of some longs, given the halves of their total. */
    public static long nearestMean(long high, long low, long count) {
        // What the estimate leaves over is small enough to be right in the low half alone.
        long estimate = (long) (wideToDouble(high, low) / (double) count);
        return estimate + Math.floorDiv(low - estimate * count + count / 2, count);
    }

    /** Returns the mean of decimals whose total has wrapped around so many times, upward. */
    public static double decimalMean(Int128 total, long wraps, int scale, long count) {
        double wrapped = wraps == 0 ? 0 : (double) wraps * 0x1p128 / Math.pow(10, scale);
        return (total.toDouble(scale) + wrapped) / (double) count;
    }
}
