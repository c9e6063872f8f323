package io.dstream.sinks.chart.internal.plot;

import java.util.Arrays;
import java.util.BitSet;

/** Chooses, on a grid about as fine as the picture, the points that stand for the rest. */
public final class PointThinner {
    private static final int LINE_COLUMNS = 2048;
    private static final int NONE = -1;

    private PointThinner() {}

    /**
     * Keeps the first, last, lowest and highest point of each column, through which a line looks as through all. A gap
     * stays if it starts or ends its column: one in between is narrower than a pixel.
     */
    public static void line(Points points, int panels) {
        Cells columns = Cells.over(points.xRange(), LINE_COLUMNS / panels);
        BitSet kept = extremes(points, columns);
        int[] ends = none(2 * columns.size());
        for (int index = 0; index < points.size(); index++) {
            double x = points.x(index);
            int at = 2 * columns.of(x);
            ends[at] = ends[at] == NONE || x < points.x(ends[at]) ? index : ends[at];
            ends[at + 1] = ends[at + 1] == NONE || x >= points.x(ends[at + 1]) ? index : ends[at + 1];
        }
        kept.or(indexes(ends));
        points.keep(kept);
    }

    /** Merges the points of each cell into its first, but keeps the outermost four. */
    static void dots(Points points, DotGrid grid) {
        BitSet kept = extremes(points, Cells.ONE);
        int[] firsts = none(grid.size());
        for (int index = 0; index < points.size(); index++) {
            int cell = grid.cell(points, index);
            if (firsts[cell] == NONE) {
                firsts[cell] = index;
                kept.set(index);
            } else if (!kept.get(index)) {
                points.merge(index, firsts[cell]);
            }
        }
        points.keep(kept);
    }

    /** Merges intervals, each from a point's x to its y, that lie in one cell. */
    static void intervals(Points points, int limit) {
        Cells cells = Cells.over(points.xRange().union(points.yRange()), limit);
        int[] firsts = none(limit);
        for (int index = 0; index < points.size(); index++) {
            int cell = cells.of(points.x(index));
            int first = firsts[cell];
            if (first == NONE) {
                firsts[cell] = index;
            } else {
                points.merge(index, first);
                points.set(
                        first, Math.min(points.x(first), points.x(index)), Math.max(points.y(first), points.y(index)));
            }
        }
        points.keep(indexes(firsts));
    }

    /** Returns the first, last, lowest and highest point of each column, leaving out gaps. */
    static BitSet extremes(Points points, Cells columns) {
        int[] best = none(4 * columns.size());
        for (int index = 0; index < points.size(); index++) {
            if (points.isGap(index)) {
                continue;
            }
            double x = points.x(index);
            double y = points.y(index);
            int at = 4 * columns.of(x);
            if (best[at] == NONE) {
                Arrays.fill(best, at, at + 4, index);
            }
            best[at] = x < points.x(best[at]) ? index : best[at];
            best[at + 1] = x >= points.x(best[at + 1]) ? index : best[at + 1];
            best[at + 2] = y < points.y(best[at + 2]) ? index : best[at + 2];
            best[at + 3] = y > points.y(best[at + 3]) ? index : best[at + 3];
        }
        return indexes(best);
    }

    private static int[] none(int size) {
        int[] indexes = new int[size];
        Arrays.fill(indexes, NONE);
        return indexes;
    }

    private static BitSet indexes(int[] chosen) {
        BitSet set = new BitSet();
        Arrays.stream(chosen).filter(index -> index != NONE).forEach(set::set);
        return set;
    }
}
