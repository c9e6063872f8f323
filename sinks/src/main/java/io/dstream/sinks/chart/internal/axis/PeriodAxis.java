package io.dstream.sinks.chart.internal.axis;

import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import io.dstream.sinks.chart.internal.axis.Axis.Tick;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Places times or integers at their true distances, so that a period with no rows leaves a gap.
 *
 * @param places of each value, from 0, in units of the room that a bar has
 */
record PeriodAxis(List<Double> places, List<Tick> ticks) {
    /** Beyond so many periods, the axis is labelled as that of a line is. */
    private static final int MOST_LABELS = 400;

    /** Integers that fill a smaller part of their range are codes, such as 200, 404 and 500. */
    private static final int SPARSEST = 4;

    private static final int MOST_PLACES = 10_000;
    private static final int MOST_TICKS = 10;
    private static final Pattern MONTH = Pattern.compile("\\d{4}-(0[1-9]|1[0-2])");

    static boolean isMonth(String text) {
        return MONTH.matcher(text).matches();
    }

    /** Takes rising texts such as {@code 2026-01}. */
    static Optional<PeriodAxis> ofMonths(List<String> texts) {
        long[] months = texts.stream()
                .mapToLong(text -> monthOf(YearMonth.parse(text).atDay(1)))
                .toArray();
        return counted(months, monthStep(months), month -> monthAt(month).toString());
    }

    /** Takes rising values as they are stored. There is no result for codes. */
    static Optional<PeriodAxis> of(Type type, long[] values) {
        LongFunction<String> label = value -> text(type, value);
        // Negative if the span overflows.
        long span = values[values.length - 1] - values[0];
        if (values.length < 2 || span < 0) {
            return Optional.empty();
        }
        if (type.isInteger()) {
            long step = commonStep(values);
            return span / step < (long) SPARSEST * values.length ? counted(values, step, label) : Optional.empty();
        }
        long perDay = type.equals(Type.DATE) ? 1 : type.unit().perSecond() * TimeTicks.DAY;
        long step = commonStep(values);
        if (step % perDay != 0) {
            return counted(values, step, label).or(() -> Optional.of(continuous(type, values, perDay)));
        }
        return monthly(values, perDay, label)
                .or(() -> counted(values, (step / perDay % 7 == 0 ? 7 : 1) * perDay, label))
                .or(() -> Optional.of(continuous(type, values, perDay)));
    }

    /** Counts months if the values are all on one day of theirs, or all on the last. */
    private static Optional<PeriodAxis> monthly(long[] values, long perDay, LongFunction<String> label) {
        List<LocalDate> dates = Arrays.stream(values)
                .mapToObj(value -> LocalDate.ofEpochDay(Math.floorDiv(value, perDay)))
                .toList();
        int day = dates.stream().mapToInt(LocalDate::getDayOfMonth).max().orElseThrow();
        Function<YearMonth, LocalDate> dateIn = month -> month.atDay(Math.min(day, month.lengthOfMonth()));
        if (!dates.stream().allMatch(date -> date.equals(dateIn.apply(YearMonth.from(date))))) {
            return Optional.empty();
        }
        long[] months = dates.stream().mapToLong(PeriodAxis::monthOf).toArray();
        long timeOfDay = Math.floorMod(values[0], perDay);
        return counted(
                months,
                monthStep(months),
                month -> day == 1 && timeOfDay == 0
                        ? monthAt(month).toString()
                        : label.apply(dateIn.apply(monthAt(month)).toEpochDay() * perDay + timeOfDay));
    }

    private static Optional<PeriodAxis> counted(long[] values, long step, LongFunction<String> label) {
        long last = (values[values.length - 1] - values[0]) / step;
        if (last >= MOST_LABELS) {
            return Optional.empty();
        }
        return Optional.of(new PeriodAxis(
                Arrays.stream(values)
                        .mapToObj(value -> (double) (value - values[0]) / (double) step)
                        .toList(),
                LongStream.rangeClosed(0, last)
                        .mapToObj(place -> new Tick((double) place, label.apply(values[0] + place * step)))
                        .toList()));
    }

    /** The unit is the distance between the nearest two values, unless that is far less than a pixel. */
    private static PeriodAxis continuous(Type type, long[] values, long perDay) {
        double span = (double) (values[values.length - 1] - values[0]);
        double unit = Math.max((double) gaps(values).min().orElseThrow(), span / MOST_PLACES);
        double toSeconds = TimeTicks.DAY / (double) perDay;
        List<Double> places = Arrays.stream(values)
                .mapToObj(value -> (double) (value - values[0]) / unit)
                .toList();
        AxisRange seconds =
                new AxisRange((double) values[0] * toSeconds, (double) values[values.length - 1] * toSeconds);
        List<Tick> ticks = TimeTicks.over(type, seconds, seconds.divisible(1).part(1.0 / MOST_TICKS)).stream()
                .map(tick ->
                        new Tick((tick.value() - seconds.min()) / toSeconds / unit, tick.label(), tick.secondLine()))
                .toList();
        return new PeriodAxis(places, ticks);
    }

    /** Returns the months in a year, a quarter or a month. */
    private static long monthStep(long[] months) {
        long step = commonStep(months);
        return step % 12 == 0 ? 12 : step % 3 == 0 ? 3 : 1;
    }

    private static long commonStep(long[] values) {
        return gaps(values)
                .mapToObj(BigInteger::valueOf)
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .longValue();
    }

    private static LongStream gaps(long[] values) {
        return IntStream.range(1, values.length).mapToLong(index -> values[index] - values[index - 1]);
    }

    private static long monthOf(LocalDate date) {
        return date.getYear() * 12L + date.getMonthValue() - 1;
    }

    private static YearMonth monthAt(long month) {
        return YearMonth.of(0, 1).plusMonths(month);
    }

    private static String text(Type type, long value) {
        LongColumnBuffer buffer = new LongColumnBuffer(type);
        buffer.append(value);
        return buffer.column().text(0);
    }
}
