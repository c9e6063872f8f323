package io.dstream.sinks.chart.internal.plot;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Chooses, on a grid about as fine as the picture, the points that stand for the rest.
 *
 * <p>The cells are a power of two wide and start at its multiples. So as the range grows, each new cell is made of whole
 * old ones, and thinning again and again keeps what thinning once at the end would.
 */
public final class PointThinner {
    private static final int LINE_COLUMNS = 2048;
    private static final int DOT_COLUMNS = 320;
    private static final int DOT_ROWS = 160;
    private static final int NONE = -1;

    private PointThinner() {}

    /** Keeps the first, last, lowest and highest point of each column, through which a line looks as through all. */
    public static void line(Points points) {
        points.keep(extremes(points, Cells.over(points.xRange(), LINE_COLUMNS), LINE_COLUMNS));
    }

    /**
     * Keeps one point in each cell, and the outermost four of each series. Where series meet, they draw lots for the
     * cell, so that none seems to fill what they share.
     */
    static void dots(List<Points> series) {
        Cells columns = Cells.over(AxisRange.over(series, Points::xRange), DOT_COLUMNS);
        Cells rows = Cells.over(AxisRange.over(series, Points::yRange), DOT_ROWS);
        int[] owners = new int[DOT_COLUMNS * DOT_ROWS];
        Arrays.fill(owners, NONE);
        for (int number = 0; number < series.size(); number++) {
            Points points = series.get(number);
            for (int index = 0; index < points.size(); index++) {
                int cell = columns.of(points.x(index)) * DOT_ROWS + rows.of(points.y(index));
                if (owners[cell] == NONE || (owners[cell] != number && lot(cell, number) < lot(cell, owners[cell]))) {
                    owners[cell] = number;
                }
            }
        }
        for (int number = 0; number < series.size(); number++) {
            Points points = series.get(number);
            BitSet kept = extremes(points, Cells.ONE, 1);
            for (int index = 0; index < points.size(); index++) {
                int cell = columns.of(points.x(index)) * DOT_ROWS + rows.of(points.y(index));
                if (owners[cell] == number) {
                    owners[cell] = NONE;
                    kept.set(index);
                }
            }
            points.keep(kept);
        }
    }

    private static int lot(int cell, int series) {
        return new SplittableRandom((long) cell * SeriesColors.LIMIT + series).nextInt();
    }

    private static BitSet extremes(Points points, Cells columns, int count) {
        int[] best = new int[4 * count];
        Arrays.fill(best, NONE);
        for (int index = 0; index < points.size(); index++) {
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
        BitSet kept = new BitSet();
        Arrays.stream(best).filter(index -> index != NONE).forEach(kept::set);
        return kept;
    }

    private record Cells(double perUnit, double first) {
        static final Cells ONE = new Cells(0, 0);

        /** Returns the finest cells of which at most so many cover a range. */
        static Cells over(AxisRange range, int limit) {
            int widest = Math.getExponent(Math.max(-range.min(), range.max()));
            double perUnit = Math.scalb(1.0, Math.min(52 - widest, Double.MAX_EXPONENT));
            while (Math.floor(range.max() * perUnit) - Math.floor(range.min() * perUnit) >= limit) {
                perUnit /= 2;
            }
            return new Cells(perUnit, Math.floor(range.min() * perUnit));
        }

        int of(double value) {
            return (int) (Math.floor(value * perUnit) - first);
        }
    }
}
