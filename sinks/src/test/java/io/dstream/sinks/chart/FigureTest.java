package io.dstream.sinks.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.dstream.DataFrame;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.sinks.chart.internal.axis.Axis.Tick;
import io.dstream.sinks.chart.internal.plot.Figure;
import io.dstream.sinks.chart.internal.plot.Figure.Layer;
import io.dstream.sinks.chart.internal.plot.Figure.Panel;
import io.dstream.sinks.chart.internal.plot.Figure.Swatch;
import io.dstream.sinks.chart.internal.plot.PointThinner;
import io.dstream.sinks.chart.internal.plot.Points;
import io.dstream.sources.csv.Csv;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FigureTest {
    private static final int MANY = 100_000;

    private static Figure figure(Chart chart, String csv) {
        return figure(chart, Csv.parse(csv));
    }

    private static Figure figure(Chart chart, Source table) {
        return Driver.run(table.settings(), run -> chart.figure(table, run));
    }

    private static List<List<Double>> points(Figure figure, int series) {
        return points(figure.panels().get(0).layers().get(series));
    }

    private static List<List<Double>> allPoints(Figure figure) {
        return figure.panels().stream()
                .flatMap(panel -> panel.layers().stream())
                .flatMap(layer -> points(layer).stream())
                .toList();
    }

    /** Returns points as x:y, with a bar for a gap. */
    private static String path(Figure figure, int layer) {
        return points(figure, layer).stream()
                .map(point -> point.get(1).isNaN() ? "|" : point.get(0) + ":" + point.get(1))
                .collect(Collectors.joining(" "))
                .replaceAll("\\.0\\b", "");
    }

    private static List<List<Double>> points(Layer layer) {
        Points points = layer.points();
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

        assertThat(figure.legends().get(0).swatches()).extracting(Swatch::name).containsExactly("a", "b", "(null)");
        assertThat(points(figure, 0)).containsExactly(List.of(1.0, 2.0), List.of(3.0, 1.0));
    }

    @Test
    void thinningKeepsTheExtremesWhateverTheChunkSize() {
        DataFrame noise = noise();
        for (Chart chart : List.of(Chart.line("x", "y"), Chart.scatter("x", "y"))) {
            List<List<Double>> kept = allPoints(figure(chart, noise));

            assertThat(kept).hasSizeLessThan(MANY / 3).contains(List.of(1.5, 1.25), List.of(-2.5, -0.25));
            assertThat(allPoints(figure(chart, noise.chunkSize(997)))).isEqualTo(kept);
        }
    }

    @Test
    void thinningLeavesEachColourItsShareAndARareOneWhole() {
        Figure figure = figure(Chart.scatter("x", "y").color("g"), noise());

        List<Layer> layers = figure.panels().get(0).layers();
        Map<Boolean, Integer> byBlueness = layers.stream()
                .collect(Collectors.partitioningBy(
                        layer -> layer.color().getBlue() > layer.color().getRed(),
                        Collectors.summingInt(layer -> layer.points().size())));
        assertThat((double) byBlueness.get(true) / byBlueness.get(false)).isBetween(0.9, 1.1);
        assertThat(points(figure, layers.size() - 1)).containsExactly(List.of(0.0, 0.5));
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
                PointThinner.line(often, 1);
            }
        }
        PointThinner.line(once, 1);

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
                figures.add(figure(Chart.scatter("x", "x"), frame));
                figures.add(figure(Chart.histogram("x"), frame));
                figures.add(figure(Chart.histogram("x").bins(3), frame));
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
    void anyPositiveRangeGivesALogAxisWithLabels() {
        double[] ends = {Double.MIN_VALUE, 1e-300, 1, Math.nextUp(1.0), 9.9, 1e18, 1.0000000001e18, Double.MAX_VALUE};
        for (double first : ends) {
            for (double second : ends) {
                DataFrame frame = DataFrame.builder()
                        .add("x", new double[] {first, second})
                        .build();
                for (Chart chart : List.of(Chart.scatter("x", "x"), Chart.histogram("x"))) {
                    assertThat(figure(chart.logX(), frame).x().ticks())
                            .as("%s %s", first, second)
                            .hasSizeBetween(1, 12);
                }
            }
        }
    }

    @Test
    void lineBreaksWhereYIsMissing() {
        assertThat(path(figure(Chart.line("x", "y"), "x,y\n4,8\n1,5\n3,\n2,6\n,7\n"), 0))
                .isEqualTo("1:5 2:6 | 4:8");
    }

    @Test
    void thinnedLineKeepsAWideGapAndJoinsNothingAcrossIt() {
        double[] x = new Random(3).doubles(MANY).toArray();
        double[] y = Arrays.stream(x)
                .map(at -> at > 0.4 && at < 0.6 ? Double.NaN : at)
                .toArray();

        List<List<Double>> line = points(
                figure(
                        Chart.line("x", "y"),
                        DataFrame.builder().add("x", x).add("y", y).build()),
                0);

        assertThat(line)
                .hasSizeLessThan(MANY / 10)
                .allMatch(point -> point.get(1).isNaN() == (point.get(0) > 0.4 && point.get(0) < 0.6));
        assertThat(line).anyMatch(point -> point.get(1).isNaN());
    }

    @Test
    void stepsAndTheirBandHoldUntilTheNextX() {
        Figure figure = figure(Chart.step("x", "y").band("lo", "hi"), "x,y,lo,hi\n1,5,4,6\n2,3,2,4\n4,1,,2\n");

        assertThat(path(figure, 0)).isEqualTo("1:6 2:6 2:4 4:4 4:2 2:2 2:4 1:4 |");
        assertThat(path(figure, 1)).isEqualTo("1:5 2:5 2:3 4:3 4:1");
        assertThat(figure.y().range().max()).isGreaterThan(6);
    }

    @Test
    void survivalCurveIsStepsFromOneUnlessItsStartIsCutOff() {
        Chart chart = Chart.line("time", "survival");
        String header = "time,at_risk,events,survival\n";

        assertThat(path(figure(chart, header + "2,4,1,0.75\n5,3,1,0.5\n"), 0)).isEqualTo("0:1 2:1 2:0.75 5:0.75 5:0.5");
        assertThat(path(figure(chart, header + "5,3,1,0.5\n7,2,1,0.25\n"), 0)).isEqualTo("5:0.5 7:0.5 7:0.25");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2025-11-01 2026-01-01 2026-02-01        | 2025-11,2025-12,2026-01,2026-02             | 0 2 3
            2026-01-31 2026-03-31 2026-04-30        | 2026-01-31,2026-02-28,2026-03-31,2026-04-30 | 0 2 3
            2026-01-01 2026-04-01 2026-10-01        | 2026-01,2026-04,2026-07,2026-10             | 0 1 3
            2026-01-05 2026-01-19                   | 2026-01-05,2026-01-12,2026-01-19            | 0 2
            2026-01-01T00:00:00 2026-03-01T00:00:00 | 2026-01,2026-02,2026-03                     | 0 2
            2026-01 2026-03                         | 2026-01,2026-02,2026-03                     | 0 2
            2019 2020 2022                          | 2019,2020,2021,2022                         | 0 1 3
            200 404 500                             | 200,404,500                                 | 0 1 2
            2020-01-01 2020-01-02 2023-01-02        | 2020-01,2020-07,2021-01,2021-07,2022-01,2022-07,2023-01 | 0 1 1097
            """)
    void barsLeaveRoomForMissingPeriods(String values, String labels, String places) {
        Figure figure = figure(Chart.bar("x"), "x\n" + values.replace(' ', '\n'));

        assertThat(figure.x().ticks()).extracting(Tick::label).containsExactly(labels.split(",", -1));
        assertThat(points(figure, 0).stream()
                        .map(corner -> "" + Math.round(corner.get(0)))
                        .distinct())
                .containsExactly(places.split(" ", -1));
    }

    @Test
    void crowdedDotsAreDarkerAndOnTop() {
        Random random = new Random(4);
        double[] x = random.doubles(MANY).toArray();
        double[] y = Arrays.stream(x)
                .map(at -> random.nextInt(20) == 0 ? random.nextDouble() : at)
                .toArray();

        List<Layer> layers = figure(
                        Chart.scatter("x", "y"),
                        DataFrame.builder().add("x", x).add("y", y).build())
                .panels()
                .get(0)
                .layers();

        Layer top = layers.get(layers.size() - 1);
        assertThat(points(top)).isNotEmpty().allMatch(point -> Math.abs(point.get(0) - point.get(1)) < 0.01);
        assertThat(top.color().getBlue()).isLessThan(layers.get(0).color().getBlue() / 2);
    }

    @Test
    void fewRowsInOnePlaceAreShadedToo() {
        Figure figure = figure(Chart.scatter("x", "y"), "x,y\n2,2\n" + "1,1\n".repeat(7));

        assertThat(figure.legends().get(0).swatches())
                .extracting(Swatch::name)
                .containsExactly("1", "2 to 3", "4 to 7");
        assertThat(path(figure, 0)).isEqualTo("2:2");
    }

    @Test
    void boxHasInterpolatedQuartilesAndTukeysWhiskers() {
        Figure figure = figure(Chart.box(null, "y"), "y\n30\n1\n2\n3\n4\n9\n");

        assertThat(points(figure, 0)).extracting(point -> point.get(1)).containsExactly(2.25, 7.75);
        assertThat(path(figure, 1)).endsWith("0:1 0:2.25 | 0:7.75 0:9 |");
        assertThat(points(figure, 2).get(0).get(1)).isEqualTo(3.5);
        assertThat(path(figure, 3)).isEqualTo("0:30");
    }

    @Test
    void boxOfManyRowsIsRightToAThousandthOfTheirRange() {
        double[] y =
                new Random(5).doubles(MANY + 1).map(share -> -Math.log(share)).toArray();

        Figure figure =
                figure(Chart.box(null, "y"), DataFrame.builder().add("y", y).build());

        Arrays.sort(y);
        Offset<Double> error = within((y[MANY] - y[0]) / 1000);
        assertThat(points(figure, 0).get(0).get(1)).isCloseTo(y[MANY / 4], error);
        assertThat(points(figure, 2).get(0).get(1)).isCloseTo(y[MANY / 2], error);
        assertThat(points(figure, 0).get(1).get(1)).isCloseTo(y[MANY / 4 * 3], error);
        assertThat(points(figure, 3)).contains(List.of(0.0, y[MANY]));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.01 1000 | 0.01 0.1 1 10 100 1,000
            1 60      | 1 2 5 10 20 50
            100 160   | 100 110 120 130 140 150 160
            """)
    void logAxisLabelsRoundValuesAtTheirLogarithms(String ends, String labels) {
        Figure figure = figure(Chart.scatter("x", "x").logX(), "x\n0\n" + ends.replace(' ', '\n'));

        assertThat(figure.x().ticks()).extracting(Tick::label).containsExactly(labels.split(" ", -1));
        assertThat(figure.x().ticks())
                .allSatisfy(tick -> assertThat(tick.value())
                        .isCloseTo(Math.log10(Double.parseDouble(tick.label().replace(",", ""))), within(1e-9)));
        assertThat(figure.note()).isEqualTo("2 rows");
    }

    @Test
    void facetsAndSeveralYsDivideTheValues() {
        Figure figure = figure(Chart.line("x", "a", "b").facet("f").xTitle("across"), "x,a,b,f\n1,2,3,q\n4,5,6,p\n");

        assertThat(figure.panels()).extracting(Panel::name).containsExactly("p", "q");
        assertThat(figure.legends().get(0).swatches()).extracting(Swatch::name).containsExactly("a", "b");
        assertThat(allPoints(figure))
                .containsExactly(List.of(4.0, 5.0), List.of(4.0, 6.0), List.of(1.0, 2.0), List.of(1.0, 3.0));
        assertThat(figure.x().title()).isEqualTo("across");
    }

    @Test
    void facetsThatAppearLateGiveTheSamePictureInAnyChunks() {
        Random random = new Random(6);
        DataFrame frame = DataFrame.builder()
                .add("x", random.doubles(MANY).toArray())
                .add(
                        "y",
                        random.doubles(MANY)
                                .map(share -> share < 0.1 ? Double.NaN : share)
                                .toArray())
                .add("f", LongStream.range(0, MANY).map(row -> row / 21_000).toArray())
                .build();
        for (Chart chart :
                List.of(Chart.step("x", "y").band("x", "y"), Chart.scatter("x", "y"), Chart.box(null, "y"))) {
            assertThat(allPoints(figure(chart.facet("f"), frame.chunkSize(997))))
                    .isEqualTo(allPoints(figure(chart.facet("f"), frame)));
        }
    }

    @Test
    void whatWouldMisleadIsRefused() {
        assertThatThrownBy(() -> figure(Chart.line("c", "v"), "c,v\na,1\n"))
                .hasMessageContainingAll("\"c\" is a string", "Plot bars");
        assertThatThrownBy(() -> figure(Chart.line("v", "v", "d"), "d,v\n2026-01-01,1\n"))
                .hasMessageContaining("cannot share an axis");
        assertThatThrownBy(() -> Chart.bar("x").logY()).hasMessageContaining("start at zero");
        assertThatThrownBy(() -> Chart.histogram("x").color("g").logY()).hasMessageContaining("Stacked");
        assertThatThrownBy(() -> figure(Chart.scatter("x", "y").color("x"), noise()))
                .hasMessageContaining("\"x\" has more than 20 values");
        assertThatThrownBy(() -> figure(Chart.bar("x"), noise())).hasMessageContaining("plot a histogram");
        assertThatThrownBy(() -> figure(Chart.histogram("v"), "v\nNaN\ninf\n")).hasMessageContaining("nothing to plot");
    }
}
