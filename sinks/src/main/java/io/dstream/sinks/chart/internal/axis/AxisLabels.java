package io.dstream.sinks.chart.internal.axis;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Words the numbers of a chart, the same in every locale. */
public final class AxisLabels {
    private static final MathContext WIDTH_DIGITS = new MathContext(4);
    private static final int MOST_ZEROS = 9;

    /** Smaller numbers may be years, which have no comma. */
    private static final int LEAST_GROUPED = 10_000;

    private AxisLabels() {}

    /** Counts what is drawn of so many columns for y. */
    public static String rows(long count, int columns) {
        return count(count) + (columns > 1 ? " value" : " row") + (count == 1 ? "" : "s");
    }

    public static String count(long count) {
        return number(BigDecimal.valueOf(count), BigDecimal.ONE);
    }

    /** Returns a multiple of a step, with the decimals of that step. */
    public static String number(BigDecimal value, BigDecimal step) {
        if (Math.abs(step.scale()) > MOST_ZEROS) {
            return value.stripTrailingZeros().toString().replace("E+", "E").replace('E', 'e');
        }
        boolean isGrouped = Math.abs(value.doubleValue()) >= LEAST_GROUPED || step.scale() <= -3;
        return String.format(Locale.ROOT, (isGrouped ? "%,." : "%.") + Math.max(0, step.scale()) + "f", value);
    }

    public static String rounded(BigDecimal value) {
        BigDecimal shown = value.round(WIDTH_DIGITS).stripTrailingZeros();
        return number(shown, shown);
    }

    /** Returns a length of time in the largest unit that it fills. */
    public static String seconds(BigDecimal seconds) {
        int[] lengths = {TimeTicks.DAY, TimeTicks.HOUR, TimeTicks.MINUTE, 1};
        String[] units = {"day", "hour", "minute", "second"};
        int unit = 0;
        while (lengths[unit] > 1 && seconds.doubleValue() < lengths[unit]) {
            unit++;
        }
        String count = rounded(seconds.divide(BigDecimal.valueOf(lengths[unit]), WIDTH_DIGITS));
        return count + " " + units[unit] + (count.equals("1") ? "" : "s");
    }
}
