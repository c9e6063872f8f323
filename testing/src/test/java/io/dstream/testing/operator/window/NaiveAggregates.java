package io.dstream.testing.operator.window;

import io.dstream.testing.fixture.BoxedOrder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The aggregates by their definitions, on boxed values and in exact arithmetic. */
final class NaiveAggregates {
    private static final MathContext PRECISE = new MathContext(60);

    private NaiveAggregates() {}

    static Object of(String function, List<Object> frame) {
        List<Object> values = frame.stream()
                .filter(Objects::nonNull)
                .sorted(BoxedOrder::compare)
                .toList();
        return switch (function) {
            case "count" -> (long) values.size();
            case "count_distinct" ->
                IntStream.range(0, values.size())
                        .filter(index ->
                                index == 0 || BoxedOrder.compare(values.get(index - 1), values.get(index)) != 0)
                        .count();
            case "first" -> frame.isEmpty() ? null : frame.get(0);
            case "last" -> frame.isEmpty() ? null : frame.get(frame.size() - 1);
            case "min" -> values.isEmpty() ? null : values.get(0);
            case "max" -> values.stream().max(BoxedOrder::compare).orElse(null);
            default -> values.isEmpty() ? null : ofNumbers(function, values);
        };
    }

    private static Double ofNumbers(String function, List<Object> values) {
        double special = values.stream()
                .mapToDouble(value -> ((Number) value).doubleValue())
                .filter(value -> !Double.isFinite(value))
                .sum();
        return switch (function) {
            case "sum" -> special != 0 ? special : sum(values).doubleValue();
            case "mean" -> special != 0 ? special : sum(values).doubleValue() / values.size();
            case "var" -> values.size() < 2 ? null : special != 0 ? (Double) Double.NaN : (Double) variance(values);
            case "median" -> quantile(values, 0.5);
            default -> throw new IllegalArgumentException(function);
        };
    }

    private static Double quantile(List<Object> sorted, double share) {
        double position = share * (sorted.size() - 1);
        double below = ((Number) sorted.get((int) position)).doubleValue();
        double above = ((Number) sorted.get((int) Math.ceil(position))).doubleValue();
        return position % 1 == 0 ? below : below * (1 - position % 1) + above * (position % 1);
    }

    private static double variance(List<Object> xs) {
        BigDecimal count = BigDecimal.valueOf(xs.size());
        BigDecimal squares = xs.stream().map(x -> exact(x).pow(2)).reduce(BigDecimal.ZERO, BigDecimal::add);
        return squares.multiply(count)
                .subtract(sum(xs).pow(2))
                .divide(count.multiply(count.subtract(BigDecimal.ONE)), PRECISE)
                .doubleValue();
    }

    private static BigDecimal sum(List<Object> values) {
        return values.stream().map(NaiveAggregates::exact).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static BigDecimal exact(Object number) {
        return number instanceof Double value ? new BigDecimal(value.doubleValue()) : new BigDecimal(number.toString());
    }
}
