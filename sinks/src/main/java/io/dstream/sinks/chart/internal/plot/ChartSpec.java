package io.dstream.sinks.chart.internal.plot;

import io.dstream.sinks.chart.internal.axis.Axis;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a chart is to show. It changes only within {@link #with}. */
public final class ChartSpec {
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

    /** Returns a changed copy. */
    public ChartSpec with(Consumer<ChartSpec> change) {
        ChartSpec copy = new ChartSpec(kind, x, ys);
        copy.color = color;
        copy.facet = facet;
        copy.band = band;
        copy.bins = bins;
        copy.isLogX = isLogX;
        copy.isLogY = isLogY;
        copy.title = title;
        copy.xTitle = xTitle;
        copy.yTitle = yTitle;
        change.accept(copy);
        return copy;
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
