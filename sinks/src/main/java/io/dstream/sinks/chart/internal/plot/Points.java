package io.dstream.sinks.chart.internal.plot;

import io.dstream.sinks.chart.internal.axis.AxisRange;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A list of points that can be thinned. Each stands for one row, until others are merged into it. */
public final class Points {
    private double[] xs = {};
    private double[] ys = {};
    private long[] weights = {};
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

    /** Tells whether a point only marks a break. */
    public boolean isGap(int index) {
        return Double.isNaN(ys[index]);
    }

    long weight(int index) {
        return weights[index];
    }

    public void add(double x, double y) {
        if (size == xs.length) {
            resize(size + size / 4 + 16);
        }
        xs[size] = x;
        ys[size] = y;
        weights[size++] = 1;
    }

    void addFirst(double x, double y) {
        add(x, y);
        System.arraycopy(xs, 0, xs, 1, size - 1);
        System.arraycopy(ys, 0, ys, 1, size - 1);
        System.arraycopy(weights, 0, weights, 1, size - 1);
        set(0, x, y);
        weights[0] = 1;
    }

    /** Adds the rows of one point to another, and leaves the first to be dropped. */
    void merge(int from, int into) {
        weights[into] += weights[from];
    }

    void set(int index, double x, double y) {
        xs[index] = x;
        ys[index] = y;
    }

    AxisRange xRange() {
        return AxisRange.of(xs, size);
    }

    AxisRange yRange() {
        return AxisRange.of(ys, size);
    }

    static AxisRange range(List<Points> series, Function<Points, AxisRange> side) {
        return series.stream().map(side).reduce(AxisRange.EMPTY, AxisRange::union);
    }

    /** Drops the points whose indexes are not in a set. The others stay in order. */
    void keep(BitSet indexes) {
        size = 0;
        for (int index = indexes.nextSetBit(0); index >= 0; index = indexes.nextSetBit(index + 1)) {
            xs[size] = xs[index];
            ys[size] = ys[index];
            weights[size++] = weights[index];
        }
    }

    /** Frees the room of the points that were dropped. */
    void trim() {
        resize(size);
    }

    private void resize(int capacity) {
        xs = Arrays.copyOf(xs, capacity);
        ys = Arrays.copyOf(ys, capacity);
        weights = Arrays.copyOf(weights, capacity);
    }

    /** Puts the points in the order of x. Ties stay in theirs. */
    void sortByX() {
        int[] order = IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingDouble(this::x))
                .mapToInt(Integer::intValue)
                .toArray();
        xs = Arrays.stream(order).mapToDouble(this::x).toArray();
        ys = Arrays.stream(order).mapToDouble(this::y).toArray();
        weights = Arrays.stream(order).mapToLong(this::weight).toArray();
    }

    /** Returns the corners of a line that holds each y until the next x. */
    Points asSteps() {
        Points steps = new Points();
        for (int index = 0; index < size; index++) {
            if (index > 0 && !isGap(index - 1) && ys[index] != ys[index - 1]) {
                steps.add(xs[index], ys[index - 1]);
            }
            steps.add(xs[index], ys[index]);
        }
        return steps;
    }
}
