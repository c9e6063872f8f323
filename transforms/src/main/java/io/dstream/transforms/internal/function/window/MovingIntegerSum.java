package io.dstream.transforms.internal.function.window;

import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/** {@code sum} and {@code mean} of integers and times, exactly, in 128 bits. */
public final class MovingIntegerSum extends MovingAggregate {
    private static final int COUNT = 0;
    private static final int LOW = 1;
    private static final int HIGH = 2;
    private static final int WORDS = 3;

    /** In an entry it follows the stamp or, in a ring that rotates, the count. */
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
        change(group, 1, x, 0);
        if (slides()) {
            frames.add(stamp, x);
        }
    }

    @Override
    void remove(int group, long[] words, int entry) {
        change(group, -1, 0, words[entry + VALUE]);
    }

    @Override
    void rotate(WindowBatch batch, WordColumn x, WordColumn y, WordColumn rowNumbers, Bounds frame) {
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            int entry = frames.rotate(groups[index]);
            long[] words = frames.words(groups[index]);
            long count = x.nulls[index] ? 0 : 1;
            long value = x.words[index] & -count;
            change(groups[index], count - words[entry + COUNT], value, words[entry + VALUE]);
            words[entry + COUNT] = count;
            words[entry + VALUE] = value;
            if (rowNumbers.words[index] >= frame.leastSize()) {
                emit(groups[index], index);
            }
        }
    }

    private void change(int group, long count, long added, long removed) {
        int at = group * width;
        long before = state[at + LOW];
        long between = before + added;
        long after = between - removed;
        state[at + COUNT] += count;
        state[at + LOW] = after;
        state[at + HIGH] +=
                highHalf(added) + carry(before, added, between) - highHalf(removed) - carry(after, removed, between);
    }

    private static long carry(long one, long other, long sum) {
        return ((one & other) | ((one | other) & ~sum)) >>> 63;
    }

    private long highHalf(long value) {
        return (value >> 63) & signMask;
    }

    @Override
    void emit(int group, int index) {
        long count = state[group * width + COUNT];
        long low = state[group * width + LOW];
        long high = state[group * width + HIGH];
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
