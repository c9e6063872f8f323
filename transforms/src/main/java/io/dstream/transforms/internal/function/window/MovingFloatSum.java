package io.dstream.transforms.internal.function.window;

import io.dstream.internal.math.CompensatedSum;

/** {@code sum} and {@code mean} of floats, as a {@link CompensatedSum}. */
public final class MovingFloatSum extends MovingSummary {
    private static final int SUM = 1;
    private static final int LOST = 2;

    private final boolean isMean;

    public MovingFloatSum(boolean isMean) {
        super(LOST + 1);
        this.isMean = isMean;
    }

    @Override
    void load(long x, long y, long[] into, int at) {
        set(into, at + COUNT, 1);
        into[at + SUM] = x;
        set(into, at + LOST, 0);
    }

    @Override
    void merge(long[] older, int olderAt, long[] newer, int newerAt, long[] into, int at) {
        double first = get(older, olderAt + SUM);
        double second = get(newer, newerAt + SUM);
        double lost = get(older, olderAt + LOST) + get(newer, newerAt + LOST);
        set(into, at + COUNT, get(older, olderAt + COUNT) + get(newer, newerAt + COUNT));
        set(into, at + SUM, first + second);
        set(into, at + LOST, lost + CompensatedSum.roundingError(first, second));
    }

    @Override
    void finish(long[] summary, int at, int index) {
        double total = CompensatedSum.total(get(summary, at + SUM), get(summary, at + LOST));
        giveFloat(index, isMean ? total / get(summary, at + COUNT) : total);
    }
}
