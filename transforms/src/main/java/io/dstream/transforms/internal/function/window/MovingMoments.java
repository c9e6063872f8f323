package io.dstream.transforms.internal.function.window;

import io.dstream.Decimals;
import io.dstream.Type;
import io.dstream.internal.math.RunningVariance;
import io.dstream.internal.text.Doubles;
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

    MovingMoments(int words) {
        super(words);
    }

    /** Takes a decimal without its point. */
    final void loadArgument(Type argument, long word, long[] into, int at) {
        if (argument.isFloat()) {
            into[at + ORIGIN] = word;
            set(into, at + MEAN, 0);
            set(into, at + SQUARES, Double.isFinite(Double.longBitsToDouble(word)) ? 0 : Double.NaN);
        } else if (argument.isHeldAsBytes()) {
            loadInteger(Decimals.high(values, (int) word), Decimals.low(values, (int) word), into, at);
        } else {
            loadInteger(TypeRules.isUint64(argument) ? 0 : word >> 63, word, into, at);
        }
    }

    /** Splits an integer into the leading bits that a double holds, and the rest. */
    private static void loadInteger(long high, long low, long[] into, int at) {
        long sign = high >> 63;
        int bits = high != sign
                ? 2 * Long.SIZE - Long.numberOfLeadingZeros(high ^ sign)
                : Long.SIZE - Long.numberOfLeadingZeros(low ^ sign);
        int excess = Math.max(bits - Doubles.PRECISION, 0);
        long lowRest = excess >= Long.SIZE ? low : low & ((1L << excess) - 1);
        long highRest = excess > Long.SIZE ? high & ((1L << (excess - Long.SIZE)) - 1) : 0;
        set(into, at + ORIGIN, AggregateMath.wideToDouble(high - highRest, low - lowRest));
        set(into, at + MEAN, AggregateMath.wideToDouble(highRest, lowRest));
        set(into, at + SQUARES, 0);
    }

    /** Merges the words of one argument, which lie so far into each summary, and returns the distance between the two means. */
    static double mergeArgument(int word, long[] older, int olderAt, long[] newer, int newerAt, long[] into, int at) {
        double olderCount = get(older, olderAt + COUNT);
        double newerCount = get(newer, newerAt + COUNT);
        double origin = get(older, olderAt + word + ORIGIN);
        double mean = get(older, olderAt + word + MEAN);
        double apart = (get(newer, newerAt + word + ORIGIN) - origin) + (get(newer, newerAt + word + MEAN) - mean);
        double squares = get(older, olderAt + word + SQUARES) + get(newer, newerAt + word + SQUARES);
        set(into, at + word + ORIGIN, origin);
        set(into, at + word + MEAN, RunningVariance.mergedMean(mean, apart, olderCount, newerCount));
        set(into, at + word + SQUARES, squares + RunningVariance.productsBetween(apart, apart, olderCount, newerCount));
        return apart;
    }
}
