package io.dstream.transforms.internal.function.window;

import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.TypeRules;

/** {@code sum} and {@code mean} of integers and times, exactly, in 128 bits. */
public final class MovingIntegerSum extends MovingAggregate {
    private static final int COUNT = 0;
    private static final int LOW = 1;
    private static final int HIGH = 2;
    private static final int WORDS = 3;
    private static final int VALUE = 1;

    private final Type result;
    private final boolean isMean;
    private final boolean givesFloats;
    private final long signMask;

    public MovingIntegerSum(Type argument, Type result, boolean isMean) {
        super(WORDS, VALUE + 1);
        this.result = result;
        this.isMean = isMean;
        this.givesFloats = result.isFloat();
        this.signMask = TypeRules.isUint64(argument) ? 0 : -1;
    }

    @Override
    void add(int group, long stamp, long x, long y) {
        int at = group * WORDS;
        long before = state[at + LOW];
        long after = before + x;
        state[at + COUNT]++;
        state[at + LOW] = after;
        state[at + HIGH] += highHalf(x) + carry(before, x, after);
        if (slides()) {
            frames.add(group, stamp, x);
        }
    }

    @Override
    void remove(int group, long[] queue, int entry) {
        int at = group * WORDS;
        long value = queue[entry + VALUE];
        long before = state[at + LOW];
        long after = before - value;
        state[at + COUNT]--;
        state[at + LOW] = after;
        state[at + HIGH] -= highHalf(value) + carry(after, value, before);
    }

    private static long carry(long one, long other, long sum) {
        return ((one & other) | ((one | other) & ~sum)) >>> 63;
    }

    private long highHalf(long value) {
        return (value >> 63) & signMask;
    }

    @Override
    void emit(int group, int index) {
        long count = state[group * WORDS + COUNT];
        long low = state[group * WORDS + LOW];
        long high = state[group * WORDS + HIGH];
        if (count == 0) {
            return;
        }
        if (givesFloats) {
            giveFloat(index, AggregateMath.wideToDouble(high, low) / (double) count);
        } else if (isMean) {
            give(index, AggregateMath.nearestMean(high, low, count));
        } else if (high == highHalf(low)) {
            give(index, low);
        } else {
            failForOverflow(index, result);
        }
    }
}
