package io.dstream.sinks.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.sinks.chart.internal.plot.Axis.Tick;
import io.dstream.sinks.chart.internal.plot.Figure;
import io.dstream.sinks.chart.internal.plot.Figure.Series;
import io.dstream.sinks.chart.internal.plot.PointThinner;
import io.dstream.sinks.chart.internal.plot.Points;
import io.dstream.sources.csv.Csv;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FigureTest {
    private static final int MANY = 100_000;

    private static Figure figure(Chart chart, String csv) {
        return chart.figure(Csv.parse(csv));
    }

    private static List<List<Double>> points(Figure figure, int series) {
        Points points = figure.series().get(series).points();
        return IntStream.range(0, points.size())
                .mapToObj(index -> List.of(points.x(index), points.y(index)))
                .toList();
    }

    /** Returns where each box of the first series ends. */
    private static List<Double> tops(Figure figure) {
        List<List<Double>> corners = points(figure, 0);
        return IntStream.range(0, corners.size() / 2)
                .mapToObj(box -> corners.get(2 * box + 1).get(1))
                .toList();
    }

    private static DataFrame noise() {
        Random random = new Random(1);
        double[] x = random.doubles(MANY, -5, 5).toArray();
        double[] y = random.doubles(MANY).toArray();
        long[] group = random.longs(MANY, 0, 2).toArray();
        x[777] = 1.5;
        y[777] = 1.25;
        x[MANY - 5] = -2.5;
        y[MANY - 5] = -0.25;
        x[50_000] = 0;
        y[50_000] = 0.5;
        group[50_000] = 2;
        return DataFrame.builder().add("x", x).add("y", y).add("g", group).build();
    }

    @Test
    void lineRunsInTheOrderOfXForEachColour() {
        Figure figure = figure(Chart.line("x", "y").color("g"), "x,y,g\n3,1,b\n1,2,b\n2,5,\n2,4,a\n");

        assertThat(figure.series()).extracting(Series::name).containsExactly("a", "b", "(null)");
        assertThat(points(figure, 1)).containsExactly(List.of(1.0, 2.0), List.of(3.0, 1.0));
    }

    @Test
    void thinningKeepsTheExtremesWhateverTheChunkSize() {
        DataFrame noise = noise();
        for (Chart chart : List.of(Chart.line("x", "y"), Chart.scatter("x", "y"))) {
            List<List<Double>> kept = points(chart.figure(noise), 0);

            assertThat(kept).hasSizeLessThan(MANY / 3).contains(List.of(1.5, 1.25), List.of(-2.5, -0.25));
            assertThat(points(chart.figure(noise.chunkSize(997)), 0)).isEqualTo(kept);
        }
    }

    @Test
    void thinningLeavesEachColourItsShareAndARareOneWhole() {
        Figure figure = Chart.scatter("x", "y").color("g").figure(noise());

        assertThat((double) points(figure, 0).size() / points(figure, 1).size()).isBetween(0.9, 1.1);
        assertThat(points(figure, 2)).containsExactly(List.of(0.0, 0.5));
    }

    @Test
    void thinningOftenKeepsWhatThinningOnceWould() {
        Random random = new Random(2);
        Points often = new Points();
        Points once = new Points();
        for (int row = 1; row <= 30_000; row++) {
            double x = random.nextGaussian() * row;
            double y = random.nextInt(50);
            often.add(x, y);
            once.add(x, y);
            if (row % 1000 == 0) {
                PointThinner.line(often);
            }
        }
        PointThinner.line(once);

        assertThat(IntStream.range(0, often.size()).mapToDouble(often::x).toArray())
                .containsExactly(
                        IntStream.range(0, once.size()).mapToDouble(once::x).toArray());
    }

    @Test
    void barsStartAtZeroAndAddUpTheirRows() {
        Figure figure = figure(Chart.bar("c", "v"), "c,v\nb,100\na,101\nb,2\n");

        assertThat(figure.y().range().min()).isZero();
        assertThat(figure.y().title()).isEqualTo("sum of v");
        assertThat(figure.x().ticks()).extracting(Tick::label).containsExactly("b", "a");
        assertThat(tops(figure)).containsExactly(102.0, 101.0);
    }

    @Test
    void barsOverNumbersAreInOrderAndCountRows() {
        Figure figure = figure(Chart.bar("n"), "n\n10\n9\n10\n");

        assertThat(figure.x().ticks()).extracting(Tick::label).containsExactly("9", "10");
        assertThat(tops(figure)).containsExactly(1.0, 2.0);
    }

    @Test
    void histogramPutsADecimalEdgeInTheBinThatItStarts() {
        Figure figure = figure(Chart.histogram("x").bins(4), "x\n0.1\n0.2\n0.3\n0.3\n0.39\n0.4\n0.5\n");

        assertThat(figure.note()).isEqualTo("7 rows; bin width 0.1");
        assertThat(tops(figure)).containsExactly(1.0, 1.0, 3.0, 2.0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 2 3                                   | 1
            0 1000                                  | 100
            0.001 0.0029                            | 0.0002
            2026-01-01 2026-01-03                   | 1 day
            2026-01-01T00:00:00 2026-01-01T02:00:00 | 15 minutes
            """)
    void histogramStatesARoundWidth(String values, String width) {
        Figure figure = figure(Chart.histogram("x"), "x\n" + values.replace(' ', '\n'));

        assertThat(figure.note()).endsWith("; bin width " + width);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2020-06-01 2026-06-01                     | 2021,2022,2023,2024,2025,2026
            2026-01-15 2026-06-15                     | 2026-02,2026-03,2026-04,2026-05,2026-06
            2026-02-27 2026-03-01                     | 2026-02-27,2026-02-28,2026-03-01
            2026-01-01T21:40:00Z 2026-01-02T03:20:00Z | 22:00 2026-01-01,23:00,00:00 2026-01-02,01:00,02:00,03:00
            0.1 0.7                                   | 0.1,0.2,0.3,0.4,0.5,0.6,0.7
            """)
    void ticksFallOnRoundValues(String ends, String labels) {
        Figure figure = figure(Chart.line("x", "x"), "x\n" + ends.replace(' ', '\n'));

        assertThat(figure.x().ticks())
                .extracting(tick -> (tick.label() + " " + tick.secondLine()).strip())
                .containsExactly(labels.split(",", -1));
    }

    @Test
    void anyFiniteRangeGivesAnAxisThatHoldsIt() {
        double[] ends = {0, Double.MIN_VALUE, 1e-300, 1, Math.nextUp(1.0), -1e18, Double.MAX_VALUE, -Double.MAX_VALUE};
        for (double first : ends) {
            for (double second : ends) {
                DataFrame frame = DataFrame.builder()
                        .add("x", new double[] {first, second})
                        .build();
                List<Figure> figures = new ArrayList<>();
                figures.add(Chart.scatter("x", "x").figure(frame));
                figures.add(Chart.histogram("x").figure(frame));
                figures.add(Chart.histogram("x").bins(3).figure(frame));
                for (Figure figure : figures) {
                    assertThat(figure.x().ticks()).as("%s %s", first, second).hasSizeBetween(2, 12);
                    assertThat(Arrays.stream(new double[] {first, second})
                                    .map(figure.x().range()::place))
                            .allSatisfy(place -> assertThat(place).isBetween(0.0, 1.0));
                }
            }
        }
    }

    @Test
    void whatWouldMisleadIsRefused() {
        assertThatThrownBy(() -> figure(Chart.line("c", "v"), "c,v\na,1\n"))
                .hasMessageContainingAll("\"c\" is a string", "Plot bars");
        assertThatThrownBy(() -> Chart.scatter("x", "y").color("x").figure(noise()))
                .hasMessageContaining("\"x\" has more than 20 values");
        assertThatThrownBy(() -> Chart.bar("x").figure(noise())).hasMessageContaining("plot a histogram");
        assertThatThrownBy(() -> figure(Chart.histogram("v"), "v\nNaN\ninf\n")).hasMessageContaining("nothing to plot");
    }
}
