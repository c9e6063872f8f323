package io.dstream.sinks.chart.internal.plot;

import io.dstream.sinks.chart.internal.axis.Axis;
import io.dstream.sources.internal.io.CopyOnWrite;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a chart is to show. */
public final class ChartSpec extends CopyOnWrite<ChartSpec> {
    public enum Kind {
        LINE,
        STEP,
        BAR,
        HISTOGRAM,
        SCATTER,
        BOX
    }

    public final Kind kind;
    public final @Nullable String x;
    public List<String> ys;
    public @Nullable String color;
    public @Nullable String facet;

    /** The columns of the lower and the upper bound, or none. */
    public List<String> band = List.of();

    public int bins = HistogramBins.AUTOMATIC;
    public boolean isLogX;
    public boolean isLogY;
    public @Nullable String title;
    public @Nullable String xTitle;
    public @Nullable String yTitle;

    public ChartSpec(Kind kind, @Nullable String x, List<String> ys) {
        this.kind = kind;
        this.x = x;
        this.ys = List.copyOf(ys);
    }

    public Stream<String> columns() {
        return Stream.concat(
                Stream.of(x, color, facet).filter(Objects::nonNull), Stream.concat(ys.stream(), band.stream()));
    }

    String requiredX() {
        return Objects.requireNonNull(x);
    }

    Axis titledX(Axis axis) {
        return xTitle == null ? axis : axis.titled(xTitle);
    }

    Axis titledY(Axis axis) {
        return yTitle == null ? axis : axis.titled(yTitle);
    }
}
