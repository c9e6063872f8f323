package io.dstream.sinks.chart.internal.plot;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.sinks.chart.internal.plot.Figure.Series;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Divides the rows into series by the value of a column. Without one, all are series 0. */
public final class SeriesColors {
    /** The first six are from Okabe and Ito's palette, which colour-blind readers can tell apart. */
    private static final int[] PALETTE = {
        0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0xCC79A7, 0x56B4E9, 0x5E3C99, 0x8C6D31, 0xB5C200, 0x222222,
        0xA61C3C, 0x8FD9B6, 0xFFB3A1, 0x00424D, 0xB9A7F0, 0xF2D95C, 0xF0308C, 0x4C7A1E, 0x00C9D4, 0xC9B79C
    };

    static final int LIMIT = PALETTE.length;

    private static final int GREY = 0x999999;

    private final @Nullable ChartCategories values;
    private int[] zeros = {};

    public SeriesColors(Schema schema, @Nullable String column, Run run) {
        String advice = "More colours cannot be told apart. Filter the rows, or colour by a coarser column.";
        values = column == null ? null : new ChartCategories(schema, column, LIMIT, advice, run);
    }

    /** Returns the series of each row, valid until the next call. */
    int[] read(Chunk chunk) {
        if (values != null) {
            return values.read(chunk);
        }
        zeros = zeros.length < chunk.size() ? new int[chunk.size()] : zeros;
        return zeros;
    }

    @Nullable
    String legend() {
        return values == null ? null : values.field().name();
    }

    /** Returns the numbers of the series in the order of the legend. */
    int[] order() {
        return values == null ? new int[] {0} : values.sorted();
    }

    /** Returns the series that have points, asking for those in the order of the legend. */
    List<Series> series(IntFunction<Points> pointsOf) {
        List<Series> series = new ArrayList<>();
        for (int number : order()) {
            Points points = pointsOf.apply(number);
            if (points.size() > 0) {
                int rgb = values != null && values.isNull(number) ? GREY : PALETTE[series.size()];
                series.add(new Series(values == null ? "" : values.label(number), new Color(rgb), points));
            }
        }
        return series;
    }
}
