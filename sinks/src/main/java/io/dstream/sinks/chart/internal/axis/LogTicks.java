package io.dstream.sinks.chart.internal.axis;

import io.dstream.sinks.chart.internal.axis.Axis.Tick;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Ticks at round values, on an axis whose positions are their logarithms to base ten. */
final class LogTicks {
    /** Over more powers of ten, only those are labelled. */
    private static final double MOST_SUBDIVIDED = 3.5;

    private LogTicks() {}

    static List<Tick> over(AxisRange range, int most) {
        double decades = range.part(1);
        if (decades < 1) {
            return withinDecade(range, most);
        }
        int step = Axis.round(Math.max(1, decades / most)).intValue();
        int[] factors = decades > MOST_SUBDIVIDED ? new int[] {1} : new int[] {1, 2, 5};
        List<Tick> ticks = new ArrayList<>();
        for (int power = (int) Math.floor(range.min() / step) * step; power <= range.max(); power += step) {
            for (int factor : factors) {
                double place = power + Math.log10(factor);
                BigDecimal value = BigDecimal.valueOf(factor, -power);
                if (place >= range.min() && place <= range.max()) {
                    ticks.add(new Tick(place, AxisLabels.number(value, value)));
                }
            }
        }
        return ticks;
    }

    /** The values are scaled to lie near 1, so that none overflows. */
    private static List<Tick> withinDecade(AxisRange range, int most) {
        int power = (int) Math.floor(range.min());
        AxisRange values = new AxisRange(Math.pow(10, range.min() - power), Math.pow(10, range.max() - power));
        BigDecimal step = Axis.round(values.divisible(1).part(1.0 / most));
        return Axis.multiples(values, step).stream()
                .map(value -> new Tick(
                        power + Math.log10(value.doubleValue()),
                        AxisLabels.number(value.scaleByPowerOfTen(power), step.scaleByPowerOfTen(power))))
                .toList();
    }
}
