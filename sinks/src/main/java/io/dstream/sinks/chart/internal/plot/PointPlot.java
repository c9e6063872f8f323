package io.dstream.sinks.chart.internal.plot;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.sinks.chart.internal.axis.Axis;
import io.dstream.sinks.chart.internal.axis.AxisColumn;
import io.dstream.sinks.chart.internal.axis.AxisLabels;
import io.dstream.sinks.chart.internal.plot.Figure.Layer;
import io.dstream.sinks.chart.internal.plot.SeriesKeys.Series;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A plot that holds rows as they come, and thins a series whenever it has gained a batch. Batches and grids shrink with
 * the number of panels, so that facets take no more memory.
 */
abstract class PointPlot implements Plot {
    /** Up to so many points, none is thinned. */
    static final int DRAWN_WHOLE = 10_000;

    static final int FEW_POINTS = 1000;

    final ChartSpec spec;
    final SeriesKeys keys;
    final AxisColumn x;
    final List<AxisColumn> ys;
    final Points[] series = emptySeries();

    /** The rows of each series that have a position. */
    final long[] counts = new long[SeriesKeys.LIMIT];

    private final int[] unthinned = new int[SeriesKeys.LIMIT];
    private long added;
    private final int wholeBatch;
    private int batch;

    PointPlot(Schema schema, ChartSpec spec, SeriesKeys keys, int batch, String advice) {
        this.wholeBatch = batch;
        this.batch = batch;
        this.spec = spec;
        this.keys = keys;
        this.x = new AxisColumn(schema, spec.requiredX(), spec.isLogX, advice);
        this.ys = AxisColumn.sharingAxis(schema, spec.ys, spec.isLogY, advice);
    }

    static Points[] emptySeries() {
        return Stream.generate(Points::new).limit(SeriesKeys.LIMIT).toArray(Points[]::new);
    }

    /** Takes the rows of a chunk, and calls {@link #gained} for each point. */
    abstract void add(Chunk chunk, double[] xs, int[] numbers);

    /** Returns all that is held of a series. */
    abstract List<Points> parts(int number);

    abstract void thin(Points points);

    abstract Figure figure(Run run);

    @Override
    public final Figure read(Dstream rows, Run run) {
        while (rows.next()) {
            int[] numbers = keys.read(rows.chunk());
            if (batch != wholeBatch / keys.panels()) {
                batch = wholeBatch / keys.panels();
                thinAll();
            }
            add(rows.chunk(), x.read(rows.chunk()), numbers);
        }
        x.reportLeftOut(run);
        ys.forEach(y -> y.reportLeftOut(run));
        if (drawn() == 0) {
            throw Plot.nothingToDraw();
        }
        thinAll();
        return figure(run);
    }

    final void gained(int number) {
        added++;
        if (++unthinned[number] >= batch && added > DRAWN_WHOLE) {
            unthinned[number] = 0;
            parts(number).forEach(this::thin);
        }
    }

    private void thinAll() {
        for (int number = 0; added > DRAWN_WHOLE && number < series.length; number++) {
            if (series[number].size() > 0) {
                parts(number).forEach(this::thin);
                parts(number).forEach(Points::trim);
            }
        }
    }

    final long drawn() {
        return Arrays.stream(counts).sum();
    }

    final Figure figure(String remark, Function<List<Series>, List<Layer>> layersOf) {
        List<Points> all = IntStream.range(0, series.length)
                .filter(number -> counts[number] > 0)
                .mapToObj(this::parts)
                .flatMap(List::stream)
                .toList();
        Field y = AxisColumn.commonField(ys);
        return keys.figure(
                y.name() + " by " + x.field().name(),
                AxisLabels.rows(drawn(), ys.size()) + remark,
                spec.titledX(Axis.around(x.field(), Points.range(all, Points::xRange), spec.isLogX)),
                spec.titledY(Axis.around(y, Points.range(all, Points::yRange), spec.isLogY)),
                number -> counts[number] > 0,
                layersOf);
    }
}
