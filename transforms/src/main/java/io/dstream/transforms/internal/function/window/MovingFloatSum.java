package io.dstream.transforms.internal.function.window;

import io.dstream.DoubleColumn;
import io.dstream.Type;

/** {@code sum} and {@code mean} of floats. What each addition rounds away is added up too. */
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
        double sum = first + second;
        double added = sum - first;
        words[into + COUNT] = words[older + COUNT] + words[newer + COUNT];
        words[into + SUM] = sum;
        words[into + LOST] = words[older + LOST] + words[newer + LOST] + ((first - (sum - added)) + (second - added));
    }

    @Override
    void finish(int summary, int row) {
        double count = words[summary + COUNT];
        double lost = words[summary + LOST];
        // An infinite sum makes the correction NaN.
        doubles[row] = (words[summary + SUM] + (Double.isFinite(lost) ? lost : 0)) / (isMean ? count : 1);
        if (count == 0) {
            emitNull(row);
        }
    }
}
