package io.dstream.stats.internal.reduce;

import io.dstream.Type;
import io.dstream.stats.internal.fit.ResultTable;
import io.dstream.stats.internal.linalg.VectorMath;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The weights of the columns in a direction. */
final class Loadings {
    /** A deviation of this share of the mean is only rounding. */
    static final double CONSTANT_SHARE = 1e-13;

    private Loadings() {}

    /** Adds a column of a table for the loading of each column of the data. */
    static <T> ResultTable<T> addColumns(
            ResultTable<T> layout, List<String> columns, Function<T, List<Double>> loadings) {
        IntStream.range(0, columns.size())
                .forEach(index -> layout.add(
                        columns.get(index),
                        Type.FLOAT64,
                        row -> loadings.apply(row).get(index)));
        return layout;
    }

    /** A direction has no sign of its own, so the first of its largest loadings is made positive. */
    static double[] oriented(double[] loadings) {
        double nearLargest = VectorMath.largest(loadings, loadings.length, 0) * (1 - 1e-9);
        double sign = Math.signum(Arrays.stream(loadings)
                .filter(loading -> Math.abs(loading) >= nearLargest)
                .findFirst()
                .orElseThrow());
        return Arrays.stream(loadings).map(loading -> sign * loading + 0.0).toArray();
    }

    static List<Double> boxed(double[] values) {
        return Arrays.stream(values).boxed().toList();
    }
}
