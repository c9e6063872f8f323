package io.dstream.sinks.chart.internal.plot;

import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.sinks.chart.internal.axis.Axis;
import io.dstream.sinks.chart.internal.axis.AxisColumn;
import io.dstream.sinks.chart.internal.axis.AxisRange;
import io.dstream.sinks.chart.internal.plot.Figure.Layer;
import io.dstream.sinks.chart.internal.plot.Figure.Mark;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;

/**
 * Tukey's boxes. Each holds its values as intervals, from a point's x to its y. Those are single values until there are
 * too many, and then no wider than a thousandth of their range.
 */
final class BoxPlot extends CategoryPlot {
    private static final int MAX_BOXES = 240;
    private static final int INTERVALS = 2048;
    private static final int BATCH = 1024;

    /** How far a whisker may reach, in lengths of its box. */
    private static final double REACH = 1.5;

    /** The share of its slot that a box leaves free on each side. */
    private static final double INSET = 0.08;

    /** Outliers that are closer than this share of the axis are one dot. */
    private static final double NEAREST_DOTS = 1.0 / 400;

    private static final double FILL_SHADE = -0.6;
    private static final String TOO_MANY = "That is too many boxes. Filter the rows, or group them more coarsely.";

    private final Points[] boxes = new Points[SLOTS];
    private final List<Points> all = new ArrayList<>();
    private AxisRange range = AxisRange.EMPTY;

    BoxPlot(Schema schema, ChartSpec spec, SeriesKeys keys, Run run) {
        super(
                schema,
                spec,
                keys,
                AxisColumn.sharingAxis(schema, spec.ys, spec.isLogY, "A box needs numbers or times."),
                TOO_MANY,
                run);
    }

    @Override
    void add(int slot, double value) {
        if (counts[slot] == 1) {
            if (all.size() == MAX_BOXES) {
                throw new DataException("The chart has more than " + MAX_BOXES + " groups. " + TOO_MANY);
            }
            boxes[slot] = new Points();
            all.add(boxes[slot]);
        }
        boxes[slot].add(value, value);
        if (counts[slot] > INTERVALS && counts[slot] % BATCH == 0) {
            PointThinner.intervals(boxes[slot], INTERVALS);
        }
    }

    @Override
    Figure figure() {
        range = Points.range(all, Points::xRange).union(Points.range(all, Points::yRange));
        Field y = AxisColumn.commonField(ys);
        return figure(
                y.name(),
                "; boxes span the quartiles, and whiskers reach up to 1.5 times as far again",
                Axis.around(y, range, spec.isLogY));
    }

    @Override
    List<Layer> layers(Color color, List<Slot> slots, double width) {
        Points corners = new Points();
        Points lines = new Points();
        Points medians = new Points();
        Points outliers = new Points();
        for (Slot slot : slots) {
            Points values = boxes[slot.number()];
            long count = counts[slot.number()];
            if (count > INTERVALS) {
                PointThinner.intervals(values, INTERVALS);
            }
            values.sortByX();
            double left = slot.start() + width * INSET;
            double right = slot.start() + width * (1 - INSET);
            double middle = slot.start() + width / 2;
            AxisRange box = new AxisRange(quantile(values, count, 0.25), quantile(values, count, 0.75));
            AxisRange whiskers = markOutliers(values, box, middle, outliers);
            double median = quantile(values, count, 0.5);
            mark(corners, left, box.min());
            mark(corners, right, box.max());
            for (double edge : new double[] {box.min(), box.max()}) {
                segment(lines, left, edge, right, edge);
            }
            segment(lines, left, box.min(), left, box.max());
            segment(lines, right, box.min(), right, box.max());
            segment(lines, middle, whiskers.min(), middle, box.min());
            segment(lines, middle, box.max(), middle, whiskers.max());
            segment(medians, left, median, right, median);
        }
        return List.of(
                new Layer(Mark.BOX, Colors.shade(color, FILL_SHADE), 0, corners),
                new Layer(Mark.LINE, color, 1, lines),
                new Layer(Mark.LINE, color, 3, medians),
                new Layer(Mark.DOT, color, 4, outliers));
    }

    /** Returns the range of the box and the values that are no outliers. */
    private AxisRange markOutliers(Points values, AxisRange box, double place, Points outliers) {
        AxisRange fences = box.widened(box.part(REACH), box.part(REACH));
        AxisRange whiskers = box;
        double last = Double.NEGATIVE_INFINITY;
        for (int end = 0; end < 2 * values.size(); end++) {
            double value = end % 2 == 0 ? values.x(end / 2) : values.y(end / 2);
            if (value >= fences.min() && value <= fences.max()) {
                whiskers = whiskers.union(new AxisRange(value, value));
            } else if (value - last > range.part(NEAREST_DOTS)) {
                mark(outliers, place, value);
                last = value;
            }
        }
        return whiskers;
    }

    private void segment(Points lines, double fromPlace, double from, double toPlace, double to) {
        mark(lines, fromPlace, from);
        mark(lines, toPlace, to);
        lines.add(Double.NaN, Double.NaN);
    }

    /** Interpolates between the two nearest ranks, as R does by default. */
    private static double quantile(Points values, long count, double share) {
        double rank = (double) (count - 1) * share;
        return between(atRank(values, (long) rank), atRank(values, (long) Math.ceil(rank)), rank % 1);
    }

    /** Takes the rows of an interval to be evenly spread. */
    private static double atRank(Points values, long rank) {
        int index = 0;
        long rest = rank;
        while (rest >= values.weight(index)) {
            rest -= values.weight(index++);
        }
        return between(
                values.x(index), values.y(index), (double) rest / (double) Math.max(1, values.weight(index) - 1));
    }

    private static double between(double low, double high, double share) {
        return low == high ? low : low * (1 - share) + high * share;
    }
}
