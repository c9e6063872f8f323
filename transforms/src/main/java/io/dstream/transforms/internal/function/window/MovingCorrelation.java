package io.dstream.transforms.internal.function.window;

import io.dstream.Type;
import io.dstream.internal.math.RunningVariance;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/** {@code corr} and {@code cov}, over the rows that have both values. */
public final class MovingCorrelation extends MovingMoments {
    private static final int PRODUCTS = 1;
    private static final int X = 2;
    private static final int Y = X + WORDS_PER_ARGUMENT;

    private final boolean isCovariance;
    private Type otherType = type;

    public MovingCorrelation(boolean isCovariance) {
        super(Y + WORDS_PER_ARGUMENT);
        this.isCovariance = isCovariance;
    }

    @Override
    WordColumn begin(WindowBatch batch, WordColumn[] arguments) {
        otherType = arguments[1].type;
        return arguments[1];
    }

    @Override
    void load(long x, long y, long[] into, int at) {
        set(into, at + COUNT, 1);
        set(into, at + PRODUCTS, 0);
        loadArgument(type, x, into, at + X);
        loadArgument(otherType, y, into, at + Y);
    }

    @Override
    void merge(long[] older, int olderAt, long[] newer, int newerAt, long[] into, int at) {
        double first = get(older, olderAt + COUNT);
        double second = get(newer, newerAt + COUNT);
        double products = get(older, olderAt + PRODUCTS) + get(newer, newerAt + PRODUCTS);
        double xApart = mergeArgument(X, older, olderAt, newer, newerAt, into, at);
        double yApart = mergeArgument(Y, older, olderAt, newer, newerAt, into, at);
        set(into, at + COUNT, first + second);
        set(into, at + PRODUCTS, products + RunningVariance.productsBetween(xApart, yApart, first, second));
    }

    @Override
    void finish(long[] summary, int at, int index) {
        double count = get(summary, at + COUNT);
        if (count >= 2) {
            double products = get(summary, at + PRODUCTS);
            double xs = get(summary, at + X + SQUARES);
            double ys = get(summary, at + Y + SQUARES);
            giveFloat(
                    index,
                    isCovariance
                            ? AggregateMath.covariance(products, xs, ys, count)
                            : AggregateMath.correlation(products, xs, ys));
        }
    }
}
