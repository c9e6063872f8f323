package io.dstream.sinks.chart.internal.plot;

import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.sinks.chart.internal.axis.Axis;
import io.dstream.sinks.chart.internal.axis.AxisColumn;
import io.dstream.sinks.chart.internal.axis.AxisRange;
import io.dstream.sinks.chart.internal.axis.TimeTicks;
import io.dstream.sinks.chart.internal.plot.Figure.Layer;
import io.dstream.sinks.chart.internal.plot.Figure.Mark;
import java.awt.Color;
import java.util.Arrays;
import java.util.List;

/** A bar from zero for each value of a column and each series, as long as the sum or the number of its rows. */
final class BarPlot extends CategoryPlot {
    private static final String TOO_MANY = "That is too many bars."
            + " Keep the largest by aggregate, sort and head, or for numbers and times plot a histogram.";

    private final double[] sums = new double[SLOTS];

    BarPlot(Schema schema, ChartSpec spec, SeriesKeys keys, Run run) {
        super(schema, spec, keys, lengths(schema, spec.ys), TOO_MANY, run);
    }

    private static List<AxisColumn> lengths(Schema schema, List<String> names) {
        String advice = "The length of a bar must be a number or a duration. Without one, the bars count rows.";
        for (String name : names) {
            Field field = schema.field(name);
            if (TimeTicks.suit(field.type())) {
                throw AxisColumn.unfit(field, advice);
            }
        }
        return AxisColumn.sharingAxis(schema, names, false, advice);
    }

    @Override
    void add(int slot, double value) {
        sums[slot] += value;
    }

    @Override
    Figure figure() {
        if (!Arrays.stream(sums).allMatch(Double::isFinite)) {
            throw new DataException("The sum for a bar is too large for a float64. Scale the column first.");
        }
        Field length = ys.isEmpty() ? new Field("rows", Type.INT64) : AxisColumn.commonField(ys);
        boolean isSum = !ys.isEmpty() && Arrays.stream(counts).anyMatch(count -> count > 1);
        length = isSum ? length.renamed("sum of " + length.name()) : length;
        return figure(length.name(), "", Axis.fromZero(length, AxisRange.of(sums, sums.length)));
    }

    @Override
    List<Layer> layers(Color color, List<Slot> slots, double width) {
        Points corners = new Points();
        for (Slot slot : slots) {
            mark(corners, slot.start(), 0);
            mark(corners, slot.start() + width, sums[slot.number()]);
        }
        return List.of(new Layer(Mark.BOX, color, 0, corners));
    }
}
