package io.dstream.sinks.chart.internal.axis;

import io.dstream.Type;
import io.dstream.internal.text.TextWidth;
import io.dstream.sinks.chart.internal.axis.Axis.Tick;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Where the bars or boxes of each category stand.
 *
 * @param places by the number of the category, in units of the room that each has
 * @param liesDown whether the names need so much room that the axis runs down the side
 */
public record CategoryAxis(Axis axis, List<Double> places, boolean liesDown) {
    /** The axis of a chart that has just one category. */
    public static final CategoryAxis SINGLE =
            new CategoryAxis(Axis.ofCategories("", List.of(), 0), List.of(0.0), false);

    /** The characters that fit side by side under a chart. */
    private static final int LABEL_ROOM = 84;

    /** The share of the axis that parts null from a long run of periods, so that it does not pass for the next. */
    private static final double NULL_GAP = 0.025;

    /** Takes how many panels stand side by side. */
    public static CategoryAxis of(ChartCategories values, int panelsAcross) {
        int[] sorted = values.sorted();
        int[] present =
                Arrays.stream(sorted).filter(number -> !values.isNull(number)).toArray();
        Optional<PeriodAxis> periods = periods(values, present);
        if (periods.isEmpty()) {
            int[] order = isText(values.field().type())
                    ? IntStream.range(0, values.size()).toArray()
                    : sorted;
            return evenlySpaced(values, order, LABEL_ROOM / panelsAcross);
        }
        double[] places = new double[values.size()];
        List<Tick> ticks = new ArrayList<>(periods.get().ticks());
        double last = 0;
        for (int index = 0; index < present.length; index++) {
            last = periods.get().places().get(index);
            places[present[index]] = last;
        }
        if (present.length < sorted.length) {
            last += Math.max(1, Math.floor(last * NULL_GAP));
            places[sorted[present.length]] = last;
            ticks.add(new Tick(last, values.label(sorted[present.length])));
        }
        return new CategoryAxis(
                Axis.ofCategories(values.field().name(), ticks, last),
                DoubleStream.of(places).boxed().toList(),
                false);
    }

    public static boolean isText(Type type) {
        return type.isHeldAsBytes() && !type.isDecimal();
    }

    private static Optional<PeriodAxis> periods(ChartCategories values, int[] present) {
        Type type = values.field().type();
        if (present.length == 0) {
            return Optional.empty();
        }
        if (TimeTicks.suit(type) || type.isInteger()) {
            return PeriodAxis.of(
                    type, Arrays.stream(present).mapToLong(values::raw).toArray());
        }
        // Months that were sorted by something else stay so.
        List<String> labels = Arrays.stream(present).mapToObj(values::label).toList();
        boolean isInOrder = IntStream.range(1, present.length).allMatch(index -> present[index - 1] < present[index]);
        return isInOrder && labels.stream().allMatch(PeriodAxis::isMonth)
                ? PeriodAxis.ofMonths(labels)
                : Optional.empty();
    }

    private static CategoryAxis evenlySpaced(ChartCategories values, int[] order, int room) {
        double[] places = new double[order.length];
        List<Tick> ticks = new ArrayList<>();
        for (int place = 0; place < order.length; place++) {
            places[order[place]] = place;
            ticks.add(new Tick(place, values.label(order[place])));
        }
        boolean liesDown = isText(values.field().type())
                && ticks.stream().anyMatch(tick -> (TextWidth.of(tick.label()) + 1L) * order.length > room);
        Axis axis = Axis.ofCategories(values.field().name(), ticks, order.length - 1);
        return new CategoryAxis(
                liesDown ? axis.reversed() : axis,
                DoubleStream.of(places).boxed().toList(),
                liesDown);
    }
}
