package io.dstream.transforms.internal.function.window;

import io.dstream.DoubleColumn;
import io.dstream.Type;
import io.dstream.internal.math.CompensatedSum;

/** {@code sum} and {@code mean} of floats, as a {@link CompensatedSum}. */
public final class MovingFloatSum extends MovingSummary {
    private static final int SUM = 1;
    private static final int LOST = 2;

    private final boolean isMean;

    public MovingFloatSum(boolean isMean) {
        super(Type.FLOAT64, 3);
        this.isMean = isMean;
    }

    @Override
    void load(int place, int into) {
        words[into + COUNT] = values.isNull(place) ? 0 : 1;
        words[into + SUM] = ((DoubleColumn) values).raw(place);
        words[into + LOST] = 0;
    }

    @Override
    void merge(int older, int newer, int into) {
        double first = words[older + SUM];
        double second = words[newer + SUM];
        words[into + COUNT] = words[older + COUNT] + words[newer + COUNT];
        words[into + SUM] = first + second;
        words[into + LOST] = words[older + LOST] + words[newer + LOST] + CompensatedSum.roundingError(first, second);
    }

    @Override
    void finish(int summary, int row) {
        double count = words[summary + COUNT];
        doubles[row] = CompensatedSum.total(words[summary + SUM], words[summary + LOST]) / (isMean ? count : 1);
        if (count == 0) {
            emitNull(row);
        }
    }
}
