package io.dstream.sinks.chart.internal.plot;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;

/** A list of points that can be thinned. */
public final class Points {
    private double[] xs = new double[16];
    private double[] ys = new double[16];
    private int size;

    public int size() {
        return size;
    }

    public double x(int index) {
        return xs[index];
    }

    public double y(int index) {
        return ys[index];
    }

    public void add(double x, double y) {
        if (size == xs.length) {
            xs = Arrays.copyOf(xs, 2 * size);
            ys = Arrays.copyOf(ys, 2 * size);
        }
        xs[size] = x;
        ys[size++] = y;
    }

    AxisRange xRange() {
        return AxisRange.of(xs, size);
    }

    AxisRange yRange() {
        return AxisRange.of(ys, size);
    }

    /** Drops the points whose indexes are not in a set. The others stay in order. */
    void keep(BitSet indexes) {
        size = 0;
        for (int index = indexes.nextSetBit(0); index >= 0; index = indexes.nextSetBit(index + 1)) {
            xs[size] = xs[index];
            ys[size++] = ys[index];
        }
    }

    /** Returns the points by rising x, and ties in their order. */
    Points sortedByX() {
        Points sorted = new Points();
        IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingDouble(this::x))
                .forEach(index -> sorted.add(xs[index], ys[index]));
        return sorted;
    }
}
