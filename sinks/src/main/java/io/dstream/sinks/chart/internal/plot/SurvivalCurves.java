package io.dstream.sinks.chart.internal.plot;

import io.dstream.Chunk;
import io.dstream.Schema;
import io.dstream.sinks.chart.internal.axis.AxisColumn;
import io.dstream.sinks.chart.internal.axis.TimeTicks;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Knows a table of survival curves by its columns, since it may have been through a file. They are step functions. */
final class SurvivalCurves {
    static final List<String> COLUMNS = List.of("survival", "events", "at_risk");

    private static final Set<String> CURVES = Set.of("survival", "incidence", "cumulative_hazard");
    private static final double TOLERANCE = 1e-12;

    private final List<AxisColumn> columns;
    private final BitSet started = new BitSet();

    SurvivalCurves(Schema schema) {
        columns = AxisColumn.sharingAxis(schema, COLUMNS, false, "");
    }

    static boolean areDrawnBy(ChartSpec spec, Schema schema) {
        return "time".equals(spec.x)
                && (hasNumbers(schema, "at_risk") || spec.ys.stream().anyMatch(CURVES::contains));
    }

    static boolean canStartAtOne(ChartSpec spec, Schema schema) {
        return spec.ys.equals(List.of("survival"))
                && "time".equals(spec.x)
                && !spec.isLogX
                && !TimeTicks.suit(schema.field("time").type())
                && COLUMNS.stream().allMatch(name -> hasNumbers(schema, name));
    }

    private static boolean hasNumbers(Schema schema, String name) {
        return schema.fields().stream()
                .anyMatch(field -> field.name().equals(name)
                        && (field.type().isNumber() || field.type().isDecimal()));
    }

    /** Notes the series that have a row before which all survived. One whose first rows were filtered out has none. */
    void findStarts(Chunk chunk, double[] times, int[] series) {
        double[] survival = columns.get(0).read(chunk);
        double[] events = columns.get(1).read(chunk);
        double[] atRisk = columns.get(2).read(chunk);
        for (int row = 0; row < chunk.size(); row++) {
            if (times[row] >= 0 && Math.abs(1 - events[row] / atRisk[row] - survival[row]) < TOLERANCE) {
                started.set(series[row]);
            }
        }
    }

    boolean startsAtOne(int series) {
        return started.get(series);
    }
}
