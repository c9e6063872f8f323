package io.dstream.sinks.chart.internal.axis;

import io.dstream.Type;
import io.dstream.sinks.chart.internal.axis.Axis.Tick;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Ticks where the calendar and the clock turn over, on an axis that counts seconds from 1970. */
public final class TimeTicks {
    public static final int MINUTE = 60;
    public static final int HOUR = 60 * MINUTE;
    public static final int DAY = 24 * HOUR;

    private static final double MONTH = 365.25 * DAY / 12;
    private static final int[] SECONDS = {
        1,
        2,
        5,
        10,
        15,
        30,
        MINUTE,
        2 * MINUTE,
        5 * MINUTE,
        10 * MINUTE,
        15 * MINUTE,
        30 * MINUTE,
        HOUR,
        2 * HOUR,
        3 * HOUR,
        6 * HOUR,
        12 * HOUR,
        DAY,
        2 * DAY,
        7 * DAY,
        14 * DAY
    };

    private TimeTicks() {}

    /** Tells whether a type is read off a calendar or a clock. */
    public static boolean suit(Type type) {
        return type.equals(Type.DATE) || (type.hasUnit() && type.kind() != Type.Kind.DURATION);
    }

    /** Returns the first round length of time that is at least so many seconds. */
    public static BigDecimal roundSeconds(double least) {
        if (least < 1) {
            return Axis.round(least);
        }
        return IntStream.of(SECONDS)
                .filter(seconds -> seconds >= least)
                .mapToObj(BigDecimal::valueOf)
                .findFirst()
                .orElseGet(() -> Axis.round(least / DAY).multiply(BigDecimal.valueOf(DAY)));
    }

    /** Returns ticks that are at least so many seconds apart. */
    public static List<Tick> over(Type type, AxisRange range, double least) {
        if (least > SECONDS[SECONDS.length - 1]) {
            return months(range, least / MONTH);
        }
        BigDecimal step = roundSeconds(least);
        List<Tick> ticks = new ArrayList<>();
        String lastDate = "";
        for (BigDecimal seconds : Axis.multiples(range, step)) {
            LocalDateTime time = at(seconds);
            String date =
                    type.kind() == Type.Kind.TIME ? "" : time.toLocalDate().toString();
            String clock = time.toLocalTime().toString();
            ticks.add(
                    step.doubleValue() >= DAY
                            ? new Tick(seconds.doubleValue(), date)
                            : new Tick(seconds.doubleValue(), clock, date.equals(lastDate) ? "" : date));
            lastDate = date;
        }
        return ticks;
    }

    private static List<Tick> months(AxisRange range, double least) {
        int step = IntStream.of(1, 2, 3, 6, 12)
                .filter(months -> months >= least)
                .findFirst()
                .orElseGet(() -> 12 * Axis.round(least / 12).intValue());
        long firstYear = at(BigDecimal.valueOf(range.min())).getYear();
        List<Tick> ticks = new ArrayList<>();
        for (long count = Math.floorDiv(firstYear * 12, step) * step; ; count += step) {
            YearMonth month = YearMonth.of(0, 1).plusMonths(count);
            double start = (double) month.atDay(1).toEpochDay() * DAY;
            if (start > range.max()) {
                return ticks;
            }
            if (start >= range.min()) {
                ticks.add(new Tick(start, (step < 12 ? month : Year.from(month)).toString()));
            }
        }
    }

    private static LocalDateTime at(BigDecimal seconds) {
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        int nanos = seconds.subtract(whole).movePointRight(9).intValue();
        return LocalDateTime.ofEpochSecond(whole.longValue(), nanos, ZoneOffset.UTC);
    }
}
