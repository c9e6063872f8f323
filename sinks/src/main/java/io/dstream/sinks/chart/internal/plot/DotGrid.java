package io.dstream.sinks.chart.internal.plot;

import java.util.List;

/** Cells that are no larger than a dot, in one of some panels. */
record DotGrid(Cells columns, Cells rows) {
    private static final int COLUMNS = 320;
    private static final int ROWS = 160;

    static DotGrid over(List<Points> series, int panels) {
        return new DotGrid(
                Cells.over(Points.range(series, Points::xRange), COLUMNS / Figure.across(panels)),
                Cells.over(Points.range(series, Points::yRange), ROWS / Figure.down(panels)));
    }

    int size() {
        return columns.size() * rows.size();
    }

    int cell(Points points, int index) {
        return columns.of(points.x(index)) * rows.size() + rows.of(points.y(index));
    }
}
