package io.dstream.sinks.chart.internal.plot;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.chart.internal.plot.Figure.Mark;
import io.dstream.spi.Diagnostic;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A bar from zero for each value of a column and each colour, as long as the sum or the number of its rows. */
public final class BarPlot implements Plot {
    /** Each name needs a label. Numbers and dates can do with a few. */
    private static final int MAX_NAMES = 60;

    private static final int MAX_ORDERED = 400;

    /** The characters that fit side by side under the bars. Beyond them, the bars lie down. */
    private static final int LABEL_ROOM = 84;

    private static final double FILL = 0.8;

    private final boolean isText;
    private final ChartCategories x;
    private final @Nullable AxisColumn y;
    private final SeriesColors colors;
    private final double[] sums = new double[MAX_ORDERED * SeriesColors.LIMIT];
    private final long[] counts = new long[sums.length];

    public BarPlot(Schema schema, String x, @Nullable String y, SeriesColors colors, Run run) {
        String advice = "Keep the largest by aggregate, sort and head, or for numbers and times plot a histogram.";
        this.isText = schema.field(x).type().isHeldAsBytes()
                && !schema.field(x).type().isDecimal();
        this.x = new ChartCategories(
                schema, x, isText ? MAX_NAMES : MAX_ORDERED, "That is too many bars. " + advice, run);
        this.y = y == null ? null : lengths(schema, y);
        this.colors = colors;
    }

    private static AxisColumn lengths(Schema schema, String name) {
        String advice = "The length of a bar must be a number or a duration. Without one, the bars count rows.";
        Field field = schema.field(name);
        if (TimeTicks.suit(field.type())) {
            throw new TypeException(Diagnostic.of(
                            Messages.quote(field.name()) + " is " + field.type().withArticle() + ". " + advice)
                    .inColumn(field.name()));
        }
        return new AxisColumn(schema, name, advice);
    }

    @Override
    public Figure read(Dstream rows, Run run) {
        while (rows.next()) {
            Chunk chunk = rows.chunk();
            add(x.read(chunk), y == null ? null : y.read(chunk), colors.read(chunk), chunk.size());
        }
        if (y != null) {
            y.reportLeftOut(run);
        }
        return figure();
    }

    private void add(int[] categories, double @Nullable [] lengths, int[] series, int size) {
        for (int row = 0; row < size; row++) {
            double length = lengths == null ? 1 : lengths[row];
            if (!Double.isNaN(length)) {
                sums[bar(categories[row], series[row])] += length;
                counts[bar(categories[row], series[row])]++;
            }
        }
    }

    private static int bar(int category, int series) {
        return category * SeriesColors.LIMIT + series;
    }

    private Figure figure() {
        long rows = Arrays.stream(counts).sum();
        if (rows == 0) {
            throw Plot.nothingToDraw();
        }
        if (!Arrays.stream(sums).allMatch(Double::isFinite)) {
            throw new DataException("The sum for a bar is too large for a float64. Scale the column first.");
        }
        int[] order = isText ? IntStream.range(0, x.size()).toArray() : x.sorted();
        List<String> labels = Arrays.stream(order).mapToObj(x::label).toList();
        boolean liesDown =
                isText && labels.stream().anyMatch(label -> (label.length() + 1L) * order.length > LABEL_ROOM);
        Field length = y == null ? new Field("rows", Type.INT64) : y.field();
        boolean isSum = y != null && Arrays.stream(counts).anyMatch(count -> count > 1);
        length = isSum ? length.renamed("sum of " + length.name()) : length;
        Axis categories = Axis.ofCategories(x.field().name(), labels);
        Axis lengths = Axis.fromZero(length, AxisRange.of(sums, sums.length));
        return new Figure(
                Mark.BOX,
                length.name() + " by " + x.field().name(),
                AxisLabels.rows(rows),
                liesDown ? lengths : categories,
                liesDown ? categories.reversed() : lengths,
                colors.legend(),
                colors.series(series -> boxes(series, order, liesDown)));
    }

    /** Returns, for each category in turn, the colours that have a bar there. */
    private List<List<Integer>> groups(int[] order) {
        int[] legend = colors.order();
        return Arrays.stream(order)
                .mapToObj(category -> Arrays.stream(legend)
                        .filter(series -> counts[bar(category, series)] > 0)
                        .boxed()
                        .toList())
                .toList();
    }

    /** The bars of a category stand side by side, around its label. */
    private Points boxes(int series, int[] order, boolean liesDown) {
        List<List<Integer>> groups = groups(order);
        double width = FILL / groups.stream().mapToInt(List::size).max().orElseThrow();
        Points corners = new Points();
        for (int place = 0; place < order.length; place++) {
            int bar = bar(order[place], series);
            double start = place
                    + (groups.get(place).indexOf(series) - groups.get(place).size() / 2.0) * width;
            if (counts[bar] > 0 && liesDown) {
                corners.add(0, -start);
                corners.add(sums[bar], -start - width);
            } else if (counts[bar] > 0) {
                corners.add(start, 0);
                corners.add(start + width, sums[bar]);
            }
        }
        return corners;
    }
}
