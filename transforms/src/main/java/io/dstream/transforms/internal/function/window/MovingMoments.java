package io.dstream.transforms.internal.function.window;

import io.dstream.Column;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.Type;
import io.dstream.internal.math.RunningVariance;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.TypeRules;

/**
 * Sums of squared deviations, merged by Chan's rule. A mean is kept as a distance from an origin near one of its own
 * values, so that a large offset costs no digits, even in integers that no double holds.
 */
abstract class MovingMoments extends MovingSummary {
    // The words of one argument, which follow the count.
    static final int ORIGIN = 0;
    static final int MEAN = 1;
    static final int SQUARES = 2;
    static final int WORDS_PER_ARGUMENT = 3;

    /** The significant bits of a double. */
    private static final int PRECISION = 53;

    MovingMoments(Type result, int width) {
        super(result, width);
    }

    /** Takes a decimal without its point. */
    final void loadArgument(Column column, int place, int into) {
        if (column.isNull(place)) {
            return;
        }
        if (column instanceof DoubleColumn floats) {
            words[into + ORIGIN] = floats.raw(place);
            words[into + MEAN] = 0;
            words[into + SQUARES] = Double.isFinite(floats.raw(place)) ? 0 : Double.NaN;
        } else {
            long high = TypeRules.isUint64(column.type()) ? 0 : Decimals.high(column, place);
            loadInteger(high, Decimals.low(column, place), into);
        }
    }

    /** Splits an integer into the leading bits that a double holds, and the rest. */
    private void loadInteger(long high, long low, int into) {
        long sign = high >> 63;
        int bits = high != sign
                ? 2 * Long.SIZE - Long.numberOfLeadingZeros(high ^ sign)
                : Long.SIZE - Long.numberOfLeadingZeros(low ^ sign);
        int excess = Math.max(bits - PRECISION, 0);
        long lowRest = excess >= Long.SIZE ? low : low & ((1L << excess) - 1);
        long highRest = excess > Long.SIZE ? high & ((1L << (excess - Long.SIZE)) - 1) : 0;
        words[into + ORIGIN] = AggregateMath.wideToDouble(high - highRest, low - lowRest);
        words[into + MEAN] = AggregateMath.wideToDouble(highRest, lowRest);
        words[into + SQUARES] = 0;
    }

    /** Merges the words of one argument, and returns the distance between the two means. */
    final double mergeArgument(int older, int newer, int into, double olderCount, double newerCount) {
        double apart = (words[newer + ORIGIN] - words[older + ORIGIN]) + (words[newer + MEAN] - words[older + MEAN]);
        words[into + ORIGIN] = words[older + ORIGIN];
        words[into + MEAN] = RunningVariance.mergedMean(words[older + MEAN], apart, olderCount, newerCount);
        words[into + SQUARES] = words[older + SQUARES]
                + words[newer + SQUARES]
                + RunningVariance.productsBetween(apart, apart, olderCount, newerCount);
        return apart;
    }
}
