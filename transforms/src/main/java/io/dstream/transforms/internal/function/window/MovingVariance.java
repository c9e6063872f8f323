package io.dstream.transforms.internal.function.window;

import io.dstream.Type;

/** {@code var} and {@code sd}. */
public final class MovingVariance extends MovingMoments {
    private static final int X = 1;

    private final Type result;
    private final boolean takesRoot;

    /** What the variance of decimals is too large by, since they are taken without their point. */
    private final double squaredScale;

    public MovingVariance(Type argument, Type result, boolean takesRoot) {
        super(X + WORDS_PER_ARGUMENT);
        this.result = result;
        this.takesRoot = takesRoot;
        this.squaredScale = Math.pow(10, 2 * argument.scale());
    }

    @Override
    void load(long x, long y, long[] into, int at) {
        set(into, at + COUNT, 1);
        loadArgument(type, x, into, at + X);
    }

    @Override
    void merge(long[] older, int olderAt, long[] newer, int newerAt, long[] into, int at) {
        mergeArgument(X, older, olderAt, newer, newerAt, into, at);
        set(into, at + COUNT, get(older, olderAt + COUNT) + get(newer, newerAt + COUNT));
    }

    @Override
    void finish(long[] summary, int at, int index) {
        double count = get(summary, at + COUNT);
        if (count < 2) {
            return;
        }
        double variance = get(summary, at + X + SQUARES) / (count - 1) / squaredScale;
        double value = takesRoot ? Math.sqrt(variance) : variance;
        if (result.isFloat()) {
            giveFloat(index, value);
        } else if (value < 0x1p63) {
            give(index, Math.round(value));
        } else {
            fail(index, () -> "the deviation overflows " + result + ". Filter the extreme times out.");
        }
    }
}
