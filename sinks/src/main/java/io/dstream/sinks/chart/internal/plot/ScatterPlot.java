package io.dstream.sinks.chart.internal.plot;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.sinks.chart.internal.plot.Figure.Layer;
import io.dstream.sinks.chart.internal.plot.Figure.Mark;
import io.dstream.sinks.chart.internal.plot.SeriesKeys.Series;
import java.awt.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A dot for each row. Where dots would hide one another, one stands for a cell of a grid and is shaded by its rows. */
final class ScatterPlot extends PointPlot {
    private static final String ADVICE =
            "A scatter plot needs numbers or times. Use the column for the colour, or convert it.";

    /** A colour with no more rows keeps all its cells, on top of the others. */
    private static final int RARE = DRAWN_WHOLE / SeriesKeys.COLORS;

    /** More translucent dots in one place look no darker. */
    private static final int MOST_UNSHADED = 5;

    /** Colours take so many turns at drawing their dots of a shade, so that none lies on top of all the others. */
    private static final int TURNS = 12;

    private static final int BATCH = 16_384;
    private static final int DOT_OPACITY = 190;

    private int diameter;

    ScatterPlot(Schema schema, ChartSpec spec, SeriesKeys keys) {
        super(schema, spec, keys, BATCH, ADVICE);
    }

    @Override
    void add(Chunk chunk, double[] xs, int[] numbers) {
        for (int index = 0; index < ys.size(); index++) {
            double[] values = ys.get(index).read(chunk);
            for (int row = 0; row < chunk.size(); row++) {
                if (!Double.isNaN(xs[row]) && !Double.isNaN(values[row])) {
                    int number = numbers[row] + index;
                    series[number].add(xs[row], values[row]);
                    counts[number]++;
                    gained(number);
                }
            }
        }
    }

    @Override
    List<Points> parts(int number) {
        return List.of(series[number]);
    }

    @Override
    void thin(Points points) {
        PointThinner.dots(points, DotGrid.over(List.of(points), keys.panels()));
    }

    @Override
    Figure figure(Run run) {
        diameter = drawn() <= FEW_POINTS ? 7 : 5;
        DotGrid grid = DotGrid.over(List.of(series), keys.panels());
        long busiest = IntStream.range(0, keys.panels())
                .mapToObj(panel -> rowsInCells(SeriesKeys.inPanel(panel), grid))
                .flatMapToLong(Arrays::stream)
                .max()
                .orElseThrow();
        if (busiest <= MOST_UNSHADED && drawn() <= DRAWN_WHOLE) {
            return figure(
                    "",
                    inPanel -> largestFirst(inPanel)
                            .map(one -> new Layer(
                                    Mark.DOT,
                                    Colors.translucent(one.color(), DOT_OPACITY),
                                    diameter,
                                    series[one.number()]))
                            .toList());
        }
        Shades shades = Shades.upTo(busiest);
        String remark = busiest == 1 ? "" : "; where they overlap, a darker dot stands for more";
        Figure figure = figure(remark, inPanel -> shaded(inPanel, grid, shades));
        Color sample = figure.legends().isEmpty() ? SeriesKeys.FIRST_COLOR : SeriesKeys.GREY;
        return busiest == 1 ? figure : figure.withLegend(shades.legend(sample));
    }

    private Stream<Series> largestFirst(List<Series> some) {
        return some.stream().sorted(Comparator.comparingLong(one -> -counts[one.number()]));
    }

    private List<Layer> shaded(List<Series> inPanel, DotGrid grid, Shades shades) {
        List<Layer> layers = shareCells(
                inPanel.stream().filter(one -> counts[one.number()] > RARE).toList(), grid, shades);
        largestFirst(inPanel)
                .filter(one -> counts[one.number()] <= RARE)
                .forEach(one -> layers.addAll(shareCells(List.of(one), grid, shades)));
        return layers;
    }

    /** Returns a dot for each cell, and the outermost of each series, with the darker ones on top. */
    private List<Layer> shareCells(List<Series> some, DotGrid grid, Shades shades) {
        long[] rows = new long[grid.size()];
        int[] owners = new int[grid.size()];
        for (Series one : some) {
            drawLots(one.number(), grid, rows, owners);
        }
        int turns = some.size() == 1 ? 1 : TURNS;
        SplittableRandom lots = new SplittableRandom(0);
        Map<Integer, Layer> layers = new TreeMap<>();
        for (int order = 0; order < some.size(); order++) {
            Series one = some.get(order);
            Points points = series[one.number()];
            BitSet outermost = PointThinner.extremes(points, Cells.ONE);
            for (int index = 0; index < points.size(); index++) {
                int cell = grid.cell(points, index);
                boolean owns = owners[cell] == one.number();
                if (owns || outermost.get(index)) {
                    int shade = shades.of(rows[cell]);
                    int depth = (shade * turns + lots.nextInt(turns)) * some.size() + order;
                    layers.computeIfAbsent(
                                    depth,
                                    unused -> new Layer(
                                            Mark.DOT, shades.color(one.color(), shade), diameter, new Points()))
                            .points()
                            .add(points.x(index), points.y(index));
                }
                owners[cell] = owns ? -1 : owners[cell];
            }
        }
        return new ArrayList<>(layers.values());
    }

    /** A series wins a cell with the chance of its share of the rows there, so that none seems to fill what they share. */
    private void drawLots(int number, DotGrid grid, long[] rows, int[] owners) {
        long[] own = rowsInCells(IntStream.of(number), grid);
        for (int cell = 0; cell < own.length; cell++) {
            rows[cell] += own[cell];
            if (own[cell] > 0
                    && new SplittableRandom((long) cell * SeriesKeys.LIMIT + number).nextLong(rows[cell]) < own[cell]) {
                owners[cell] = number;
            }
        }
    }

    private long[] rowsInCells(IntStream numbers, DotGrid grid) {
        long[] rows = new long[grid.size()];
        numbers.mapToObj(number -> series[number]).forEach(points -> {
            for (int index = 0; index < points.size(); index++) {
                rows[grid.cell(points, index)] += points.weight(index);
            }
        });
        return rows;
    }
}
