package io.dstream.transforms.internal.function.window;

import io.dstream.Type;

/** {@code var} and {@code sd}. */
public final class MovingVariance extends MovingMoments {
    private static final int X = 1;

    private final boolean takesRoot;

    /** What the variance of decimals is too large by, since they are taken without their point. */
    private final double squaredScale;

    public MovingVariance(Type argument, Type result, boolean takesRoot) {
        super(result, X + WORDS_PER_ARGUMENT);
        this.takesRoot = takesRoot;
        this.squaredScale = Math.pow(10, 2 * argument.scale());
    }

    @Override
    void load(int place, int into) {
        words[into + COUNT] = values.isNull(place) ? 0 : 1;
        loadArgument(values, place, into + X);
    }

    @Override
    void merge(int older, int newer, int into) {
        mergeArgument(older + X, newer + X, into + X, words[older + COUNT], words[newer + COUNT]);
        words[into + COUNT] = words[older + COUNT] + words[newer + COUNT];
    }

    @Override
    void finish(int summary, int row) {
        double variance = words[summary + X + SQUARES] / (words[summary + COUNT] - 1) / squaredScale;
        double result = takesRoot ? Math.sqrt(variance) : variance;
        if (words[summary + COUNT] < 2) {
            emitNull(row);
        } else if (type.isFloat()) {
            doubles[row] = result;
        } else if (result < 0x1p63) {
            longs[row] = Math.round(result);
        } else {
            fail(row, "the deviation overflows " + type + ". Filter the extreme times out.");
        }
    }
}
