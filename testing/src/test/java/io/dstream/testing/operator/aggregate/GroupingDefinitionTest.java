package io.dstream.testing.operator.aggregate;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.internal.Stress;
import io.dstream.testing.internal.ChunkOverwriter;
import io.dstream.transforms.Pipeline;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds grouping to its definition, on tables large enough that morsels are reduced, merged, partitioned and spilled. */
class GroupingDefinitionTest {
    private static final int ROWS = 2_400;

    /** Far from zero, so that a merge that ignored the origins would lose every digit. */
    private static final long OFFSET = 1L << 52;

    private enum Keys {
        NONE,
        FEW,
        MANY,
        CLUSTERED,
        FEW_THEN_MANY_THEN_FEW;

        long of(int row, Random random) {
            return switch (this) {
                case NONE -> 0;
                case FEW -> random.nextInt(7);
                case MANY -> random.nextInt(3) == 0 ? 5 : random.nextInt(900);
                case CLUSTERED -> row / 40 + random.nextInt(2);
                case FEW_THEN_MANY_THEN_FEW -> random.nextInt(row / (ROWS / 3) == 1 ? 900 : 5) * 7L;
            };
        }
    }

    private record Row(
            long segment,
            @Nullable Long key,
            @Nullable String name,
            long n,
            @Nullable Double x,
            @Nullable String text) {}

    static Stream<Arguments> shapes() {
        return Stream.of(Keys.values()).flatMap(keys -> Stream.of(0, 9, 900).map(length -> Arguments.of(keys, length)));
    }

    private static List<Settings> settings() {
        Settings usual = Settings.defaults().withNotices(notice -> {});
        return List.of(
                Stress.apply(usual.withThreads(2), Set.of(Stress.TINY_MORSELS)),
                Stress.apply(usual.withThreads(16), Set.of(Stress.TINY_MORSELS)),
                usual.withThreads(1).withMemory(1 << 20),
                Stress.apply(usual.withThreads(2), Set.of(Stress.FORCED_SPILL, Stress.TINY_MORSELS)));
    }

    private static List<Row> rows(Keys keys, int segmentLength) {
        Random random = new Random(31L * keys.name().length() + segmentLength);
        List<Row> rows = new ArrayList<>();
        long segment = 0;
        for (int row = 0; row < ROWS; row++) {
            segment += segmentLength > 0 && random.nextInt(segmentLength) == 0 ? 1 : 0;
            long key = keys.of(row, random);
            rows.add(new Row(
                    segment % 3,
                    key == 3 ? null : key % 2 == 0 ? key : Long.MIN_VALUE + key,
                    key == 4 ? null : "é".repeat((int) key % 12),
                    OFFSET + random.nextInt(40),
                    random.nextInt(9) == 0 ? null : Math.rint(random.nextGaussian() * 300) / 10,
                    random.nextInt(9) == 0 ? null : "t".repeat(random.nextInt(12)) + random.nextInt(50)));
        }
        return rows;
    }

    private static Pipeline table(List<Row> rows, Settings settings) {
        DataFrame frame = DataFrame.builder()
                .add("segment", Type.INT64, rows.stream().map(Row::segment).toArray())
                .add("key", Type.INT64, rows.stream().map(Row::key).toArray())
                .add("name", Type.STRING, rows.stream().map(Row::name).toArray())
                .add("n", Type.INT64, rows.stream().map(Row::n).toArray())
                .add("x", Type.FLOAT64, rows.stream().map(Row::x).toArray())
                .add("text", Type.STRING, rows.stream().map(Row::text).toArray())
                .build();
        return Pipeline.from(ChunkOverwriter.source(frame.chunkSize(400))).with(settings);
    }

    private static List<List<Row>> groups(List<Row> rows) {
        Map<List<@Nullable Long>, List<Row>> groups = new LinkedHashMap<>();
        long segment = 0;
        for (int row = 0; row < rows.size(); row++) {
            segment += row > 0 && rows.get(row).segment != rows.get(row - 1).segment ? 1 : 0;
            groups.computeIfAbsent(Arrays.asList(segment, rows.get(row).key), key -> new ArrayList<>())
                    .add(rows.get(row));
        }
        return List.copyOf(groups.values());
    }

    private static void check(
            Keys keys, int segmentLength, Map<String, Function<List<Row>, @Nullable Object>> aggregates) {
        List<Row> rows = rows(keys, segmentLength);
        Map<String, Function<List<Row>, @Nullable Object>> columns = new LinkedHashMap<>(aggregates);
        if (keys != Keys.NONE) {
            columns.put("key", group -> group.get(0).key);
            columns.put("name", group -> group.get(0).name);
        }
        List<List<Row>> groups = groups(rows);
        String[] assignments = aggregates.keySet().stream()
                .map(call -> "\"" + call + "\" = " + call)
                .toArray(String[]::new);
        for (Settings settings : settings()) {
            Pipeline input = segmentLength == 0
                    ? table(rows, settings)
                    : table(rows, settings).segment("segment");
            try (Dstream result = input.aggregate(keys == Keys.NONE ? List.of() : List.of("name", "key"), assignments)
                    .open()) {
                if (keys == Keys.FEW_THEN_MANY_THEN_FEW) {
                    result.next();
                    result.reset();
                }
                int group = 0;
                while (result.next()) {
                    for (int row = 0; row < result.chunk().size(); row++, group++) {
                        for (var column : columns.entrySet()) {
                            assertSame(
                                    result.get(column.getKey()).getObject(row),
                                    column.getValue().apply(groups.get(group)),
                                    column.getKey());
                        }
                    }
                }
                assertThat(group).isEqualTo(groups.size());
            }
        }
    }

    private static void assertSame(@Nullable Object actual, @Nullable Object expected, String column) {
        if (actual instanceof Double found && expected instanceof Double wanted && !wanted.isNaN()) {
            assertThat(found).as(column).isCloseTo(wanted, within(1e-12 * (1 + Math.abs(wanted))));
        } else if (!Objects.equals(actual, expected)) {
            assertThat(actual).as(column).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void aggregatesThatMerge(Keys keys, int segmentLength) {
        Map<String, Function<List<Row>, @Nullable Object>> all = new LinkedHashMap<>();
        all.put("count()", group -> (long) group.size());
        all.put("count(x)", group -> (long) xs(group).length);
        all.put("count_distinct(text)", group -> texts(group).distinct().count());
        all.put(
                "sum(n % 64)",
                group -> group.stream().mapToLong(row -> row.n % 64).sum());
        all.put(
                "mean(n) / " + OFFSET,
                group -> 1
                        + group.stream()
                                        .mapToLong(row -> row.n - OFFSET)
                                        .average()
                                        .orElseThrow()
                                / OFFSET);
        all.put(
                "sum(x)",
                group -> xs(group).length == 0 ? null : Arrays.stream(xs(group)).sum());
        all.put("sum(cast(n as decimal(18,1)))", group -> total(group));
        all.put("sum(cast(n as decimal(30,1)))", group -> total(group));
        all.put(
                "var(n)",
                group -> group.size() < 2
                        ? null
                        : products(group, row -> row.n % 64, row -> row.n % 64) / (group.size() - 1));
        all.put("corr(n, x)", GroupingDefinitionTest::correlation);
        all.put("max(n)", group -> group.stream().mapToLong(Row::n).max().orElseThrow());
        all.put("min(x)", group -> xs(group).length == 0 ? null : xs(group)[0]);
        all.put(
                "max(text)",
                group -> texts(group).max(Comparator.naturalOrder()).orElse(null));
        all.put("first(text)", group -> group.get(0).text);
        all.put("last(text)", group -> group.get(group.size() - 1).text);
        all.put("last(x)", group -> group.get(group.size() - 1).x);
        check(keys, segmentLength, all);
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void aggregatesThatKeepAllValues(Keys keys, int segmentLength) {
        Map<String, Function<List<Row>, @Nullable Object>> all = new LinkedHashMap<>();
        all.put("median(x)", group -> quantile(xs(group), 0.5));
        all.put(
                "quantile(n % 64, 0.9)",
                group -> quantile(
                        group.stream().mapToDouble(row -> row.n % 64).sorted().toArray(), 0.9));
        if (keys == Keys.MANY || keys == Keys.CLUSTERED || segmentLength == 9) {
            all.put("list(x)", group -> Arrays.asList(group.stream().map(Row::x).toArray()));
        }
        check(keys, segmentLength, all);
    }

    @ParameterizedTest
    @EnumSource(Keys.class)
    void distinctAndDuplicatesDivideTheRowsAndKeepTheirOrder(Keys keys) {
        List<Row> rows = rows(keys, 9);
        Set<List<@Nullable Object>> seen = new HashSet<>();
        List<Row> firsts = new ArrayList<>();
        List<Row> others = new ArrayList<>();
        for (Row row : rows) {
            (seen.add(Arrays.asList(row.key, row.n)) ? firsts : others).add(row);
        }
        for (Settings settings : settings()) {
            assertSameRows(table(rows, settings).distinct("key", "n"), table(firsts, Settings.defaults()));
            assertSameRows(table(rows, settings).duplicates("key", "n"), table(others, Settings.defaults()));
        }
    }

    @Test
    void aDeviationThatIsMergedAndSpilledIsTheSameToTheLastBitInEveryRun() {
        Random random = new Random(1);
        DataFrame frame = DataFrame.builder()
                .add("k", LongStream.range(0, 200_000).map(row -> row / 30).toArray())
                .add("v", random.doubles(200_000).toArray())
                .build();
        Settings settings = Settings.defaults().withThreads(4).withMemory(1 << 20);
        Pipeline groups = Pipeline.from(frame.chunkSize(100)).with(settings).aggregate(List.of("k"), "d = sd(v)");
        DataFrame first = groups.memCopy();

        for (int run = 0; run < 3; run++) {
            assertSameRows(groups, first);
        }
    }

    @Test
    void aRunningTotalOverflowsWhereverMorselsAreCut() {
        double[] values = new double[100];
        values[10] = Double.MAX_VALUE;
        values[60] = Double.MAX_VALUE;
        values[70] = -Double.MAX_VALUE;
        Settings settings = Stress.apply(Settings.defaults(), Set.of(Stress.TINY_MORSELS));
        Pipeline total = Pipeline.from(
                        DataFrame.builder().add("v", values).build().chunkSize(50))
                .with(settings)
                .aggregate("s = sum(v)");

        assertSameRows(
                total,
                DataFrame.builder()
                        .add("s", new double[] {Double.POSITIVE_INFINITY})
                        .build());
    }

    @Test
    void theFirstGroupWhoseSumOverflowsIsReportedFromAnyPartition() {
        DataFrame frame = DataFrame.builder()
                .add("k", LongStream.range(0, 2_000).map(row -> row % 1_000).toArray())
                .add(
                        "v",
                        LongStream.range(0, 2_000)
                                .map(row -> row % 1_000 >= 700 ? Long.MAX_VALUE : 1)
                                .toArray())
                .build();
        for (Settings settings : settings()) {
            Pipeline sums = Pipeline.from(frame.chunkSize(100)).with(settings).aggregate(List.of("k"), "s = sum(v)");

            assertThatThrownBy(sums::memCopy).hasMessageContainingAll("row 701,", "18446744073709551614");
        }
    }

    private static double[] xs(List<Row> group) {
        return group.stream()
                .map(Row::x)
                .filter(Objects::nonNull)
                .mapToDouble(x -> x)
                .sorted()
                .toArray();
    }

    private static Stream<String> texts(List<Row> group) {
        return group.stream().map(Row::text).filter(Objects::nonNull);
    }

    private static BigDecimal total(List<Row> group) {
        return group.stream().map(row -> BigDecimal.valueOf(row.n)).reduce(new BigDecimal("0.0"), BigDecimal::add);
    }

    private static double products(List<Row> rows, ToDoubleFunction<Row> x, ToDoubleFunction<Row> y) {
        double xMean = rows.stream().mapToDouble(x).average().orElseThrow();
        double yMean = rows.stream().mapToDouble(y).average().orElseThrow();
        return rows.stream()
                .mapToDouble(row -> (x.applyAsDouble(row) - xMean) * (y.applyAsDouble(row) - yMean))
                .sum();
    }

    private static @Nullable Double correlation(List<Row> group) {
        List<Row> pairs = group.stream().filter(row -> row.x != null).toList();
        ToDoubleFunction<Row> n = row -> row.n % 64;
        ToDoubleFunction<Row> x = row -> Objects.requireNonNull(row.x);
        return pairs.size() < 2
                ? null
                : products(pairs, n, x) / Math.sqrt(products(pairs, n, n) * products(pairs, x, x));
    }

    private static @Nullable Double quantile(double[] sorted, double share) {
        if (sorted.length == 0) {
            return null;
        }
        double position = share * (sorted.length - 1);
        double below = sorted[(int) position];
        return below + (sorted[(int) Math.ceil(position)] - below) * (position - (int) position);
    }
}
