package io.dstream.sinks.chart.internal.plot;

import io.dstream.internal.text.Messages;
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

    static String rows(long count) {
        return number(BigDecimal.valueOf(count), BigDecimal.ONE) + (count == 1 ? " row" : " rows");
    }

    /** Returns a multiple of a step, with the decimals of that step. */
    static String number(BigDecimal value, BigDecimal step) {
        if (Math.abs(step.scale()) > MOST_ZEROS) {
            return value.stripTrailingZeros().toString().replace("E+", "E").replace('E', 'e');
        }
        boolean isGrouped = Math.abs(value.doubleValue()) >= LEAST_GROUPED || step.scale() <= -3;
        return String.format(Locale.ROOT, (isGrouped ? "%,." : "%.") + Math.max(0, step.scale()) + "f", value);
    }

    static String rounded(BigDecimal value) {
        BigDecimal shown = value.round(WIDTH_DIGITS).stripTrailingZeros();
        return number(shown, shown);
    }

    /** Returns a length of time in the largest unit that it fills. */
    static String seconds(BigDecimal seconds) {
        int[] lengths = {TimeTicks.DAY, TimeTicks.HOUR, TimeTicks.MINUTE, 1};
        String[] units = {"day", "hour", "minute", "second"};
        int unit = 0;
        while (lengths[unit] > 1 && seconds.doubleValue() < lengths[unit]) {
            unit++;
        }
        String count = rounded(seconds.divide(BigDecimal.valueOf(lengths[unit]), WIDTH_DIGITS));
        return count + " " + units[unit] + (count.equals("1") ? "" : "s");
    }

    /** Returns a user's text on one line, cut short if need be, and with only characters that XML allows. */
    public static String shown(String text, int most) {
        String visible = Messages.visible(text).replaceAll("[\\p{Cs}\\x{FFFE}\\x{FFFF}]", "?");
        boolean isLong = visible.codePointCount(0, visible.length()) > most;
        return isLong ? visible.substring(0, visible.offsetByCodePoints(0, most - 3)) + "..." : visible;
    }
}
