package io.dstream.testing.operator.window;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random table with segments {@code s}, skewed keys {@code g}, rising times {@code t} with ties and nulls, floats
 * {@code x} with spikes, integers {@code i} far from zero, and a column {@code any} of some type.
 */
record TimedTable(DataFrame frame, boolean isSegmented, boolean isKeyed) {
    static TimedTable of(Random random, Typed typed) {
        int rows = random.nextInt(15) == 0 ? 0 : random.nextInt(50);
        long[] clock = {-20};
        long[] segment = {0};
        double missing = random.nextDouble() * 0.6;
        Object[] odd = {1e18, -4e9, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0, 0.0};
        Object[] edges = {typed.low(), typed.middle(), typed.high()};
        long offset = random.nextBoolean() ? 0 : 1L << 56;
        DataFrame frame = DataFrame.builder()
                .add("s", Type.INT64, values(rows, () -> segment[0] ^= random.nextInt(9) == 0 ? 1 : 0))
                .add(
                        "g",
                        Type.STRING,
                        sparse(random, rows, 0.15, () -> "k" + (int) (4 * Math.pow(random.nextDouble(), 3))))
                .add("t", Type.INT64, sparse(random, rows, 0.1, () -> clock[0] += random.nextInt(4)))
                .add(
                        "x",
                        Type.FLOAT64,
                        sparse(
                                random,
                                rows,
                                missing,
                                () -> random.nextInt(7) == 0
                                        ? odd[random.nextInt(odd.length)]
                                        : random.nextInt(99) / 10.0))
                .add("i", Type.INT64, sparse(random, rows, missing, () -> offset + random.nextInt(21) - 10))
                .add("any", typed.type(), sparse(random, rows, missing, () -> edges[random.nextInt(3)]))
                .build();
        return new TimedTable(frame, random.nextBoolean(), random.nextBoolean());
    }

    private static Object[] sparse(Random random, int rows, double nullShare, Supplier<Object> value) {
        return values(rows, () -> random.nextDouble() < nullShare ? null : value.get());
    }

    private static Object[] values(int rows, Supplier<Object> value) {
        return Stream.generate(value).limit(rows).toArray();
    }

    Pipeline in(Mode mode) {
        return isSegmented ? mode.from(frame).segment("s") : mode.from(frame);
    }

    String[] keys() {
        return isKeyed ? new String[] {"g"} : new String[0];
    }

    List<Object> column(String name) {
        return boxed(frame.column(name));
    }

    static List<Object> boxed(Column column) {
        return IntStream.range(0, column.size()).mapToObj(column::getObject).toList();
    }

    /** Returns, for each row, the rows of its group. */
    List<List<Integer>> groups() {
        List<Object> cuts = column("s");
        List<Object> keys = column("g");
        Map<List<Object>, List<Integer>> byKey = new HashMap<>();
        List<List<Integer>> groups = new ArrayList<>();
        int segment = 0;
        for (int row = 0; row < cuts.size(); row++) {
            segment += isSegmented && row > 0 && !cuts.get(row).equals(cuts.get(row - 1)) ? 1 : 0;
            groups.add(byKey.computeIfAbsent(
                    Arrays.asList(segment, isKeyed ? keys.get(row) : null), key -> new ArrayList<>()));
            groups.get(row).add(row);
        }
        return groups;
    }

    /** Asserts that a column has the values of a definition, and numbers that were worked out to twelve digits. */
    static void assertColumn(DataFrame result, String name, Function<Integer, Object> definition, Object context) {
        List<Object> actual = boxed(result.column(name));
        for (int row = 0; row < actual.size(); row++) {
            Object expected = definition.apply(row);
            boolean isClose = expected instanceof Double value
                    && actual.get(row) instanceof Number number
                    && Double.isFinite(value)
                    && Math.abs(number.doubleValue() - value) <= 1e-12 * Math.abs(value) + 1e-13;
            if (!isClose) {
                assertThat(actual.get(row))
                        .as("%s, row %d, %s", name, row, context)
                        .isEqualTo(expected);
            }
        }
    }
}
