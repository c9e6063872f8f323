package io.dstream.transforms.internal.function.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Type;
import io.dstream.internal.math.RunningVariance;
import io.dstream.transforms.internal.function.expr.AggregateMath;

/** {@code corr}, over the rows that have both values. */
public final class MovingCorrelation extends MovingMoments {
    private static final int PRODUCTS = 1;
    private static final int X = 2;
    private static final int Y = X + WORDS_PER_ARGUMENT;

    private Column others = values;

    public MovingCorrelation() {
        super(Type.FLOAT64, Y + WORDS_PER_ARGUMENT);
    }

    @Override
    void begin(Chunk history, int firstNew, int rows) {
        super.begin(history, firstNew, rows);
        others = history.column(1);
    }

    @Override
    void load(int place, int into) {
        words[into + COUNT] = values.isNull(place) || others.isNull(place) ? 0 : 1;
        words[into + PRODUCTS] = 0;
        loadArgument(values, place, into + X);
        loadArgument(others, place, into + Y);
    }

    @Override
    void merge(int older, int newer, int into) {
        double first = words[older + COUNT];
        double second = words[newer + COUNT];
        double xApart = mergeArgument(older + X, newer + X, into + X, first, second);
        double yApart = mergeArgument(older + Y, newer + Y, into + Y, first, second);
        words[into + COUNT] = first + second;
        words[into + PRODUCTS] = words[older + PRODUCTS]
                + words[newer + PRODUCTS]
                + RunningVariance.productsBetween(xApart, yApart, first, second);
    }

    @Override
    void finish(int summary, int row) {
        doubles[row] = AggregateMath.correlation(
                words[summary + PRODUCTS], words[summary + X + SQUARES], words[summary + Y + SQUARES]);
        if (words[summary + COUNT] < 2) {
            emitNull(row);
        }
    }
}
