package io.dstream.testing.operator.aggregate;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.DoubleColumn;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.testing.TableAssertions;
import io.dstream.testing.internal.ChunkOverwriter;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Enough groups to fill several pages. */
class ManyGroupsTest {
    private static final int GROUPS = 300_000;
    private static final String KEY = "concat('a longer key ', cast(n % " + GROUPS + " as string))";

    @ParameterizedTest
    @CsvSource({"1, 512", "4, 512", "4, 64"})
    void eachGroupGetsItsOwnRowsInMemoryAndOnceTheTableIsFull(int threads, long mebibytes) {
        Settings settings = Settings.defaults().withThreads(threads).withMemory(mebibytes << 20);

        Pipeline groups = Pipeline.from(ChunkOverwriter.source(upTo(3 * GROUPS)))
                .with(settings)
                .mutate("x = cast(n as float64)")
                .aggregate(List.of("k = " + KEY), "rows = count()", "mean = mean(x)", "top = max(n)", "low = first(n)");

        assertSameRows(
                groups,
                Pipeline.from(upTo(GROUPS))
                        .mutate("k = " + KEY, "rows = 3", "mean = n + 300000.0", "top = n + 600000", "low = n")
                        .drop("n"));
    }

    /** Group k has each of the values k, k + groups and so on once, in a scattered order. */
    @ParameterizedTest
    @CsvSource({"1, 512, 1", "4, 512, 3", "4, 2, 3", "2, 2, 3000"})
    void quantilesThatShareTheirValuesEachGetTheirOwnRank(int threads, long mebibytes, int groups) {
        int span = GROUPS - groups;

        Pipeline quantiles = Pipeline.from(ChunkOverwriter.source(upTo(GROUPS)))
                .with(Settings.defaults().withThreads(threads).withMemory(mebibytes << 20))
                .mutate("n = n * 7 % " + GROUPS)
                .aggregate(
                        List.of("k = n % " + groups),
                        "high = quantile(n, 0.75)",
                        "negated = median(-n)",
                        "middle = median(n)",
                        "top = quantile(n, 1)",
                        "none = median(case when n < 0 then n end) is null")
                .sort("k");

        assertSameRows(
                quantiles,
                Pipeline.from(upTo(groups))
                        .mutate(
                                "k = n",
                                "high = n + 0.75 * " + span,
                                "negated = -n - 0.5 * " + span,
                                "middle = n + 0.5 * " + span,
                                "top = n + 1.0 * " + span,
                                "none = true")
                        .drop("n"));
    }

    @ParameterizedTest
    @CsvSource({"1, 512, 0, 1", "4, 512, 2, 5000", "16, 8, 1, 5000", "2, 8, 30, 700"})
    void joinedTextsKeepTheirOrderAcrossPagesAndSpills(int threads, long mebibytes, int between, int groups) {
        Random random = new Random(threads);
        String separator = "-".repeat(between);
        long[] keys = random.longs(100_000, 0, groups).toArray();
        String[] texts = new String[keys.length];
        Map<Long, String> expected = new LinkedHashMap<>();
        Map<Long, StringJoiner> joiners = new HashMap<>();
        for (int row = 0; row < keys.length; row++) {
            expected.put(keys[row], null);
            if (keys[row] % 10 != 9 && random.nextInt(10) > 0) {
                texts[row] = Integer.toString(row).repeat(random.nextInt(8));
                joiners.computeIfAbsent(keys[row], key -> new StringJoiner(separator))
                        .add(texts[row]);
            }
        }
        joiners.forEach((key, joiner) -> expected.put(key, joiner.toString()));

        Pipeline joined = Pipeline.from(ChunkOverwriter.source(
                        DataFrame.builder().add("k", keys).add("t", texts).build()))
                .with(Settings.defaults().withThreads(threads).withMemory(mebibytes << 20))
                .aggregate(List.of("k"), "t = string_agg(t, '" + separator + "')");

        assertSameRows(
                joined.drop("k"),
                DataFrame.builder()
                        .add("t", expected.values().toArray(String[]::new))
                        .build());
    }

    @Test
    void extremesOfTextsThatStartAlikeAreFoundAmongManyGroups() {
        int rows = 100_000;
        Random random = new Random(1);
        long[] keys = random.longs(rows, 0, rows / 5).toArray();
        String[] texts = new String[rows];
        Map<Long, String> greatest = new LinkedHashMap<>();
        for (int row = 0; row < rows; row++) {
            texts[row] = row % 7 == 0 ? null : row % 5 == 0 ? "" : "the same start " + random.nextInt(1_000);
            String kept = greatest.get(keys[row]);
            boolean isGreater = kept == null || (texts[row] != null && texts[row].compareTo(kept) > 0);
            greatest.put(keys[row], isGreater ? texts[row] : kept);
        }
        Pipeline groups = Pipeline.from(
                        DataFrame.builder().add("k", keys).add("t", texts).build())
                .with(Settings.defaults().withThreads(2))
                .aggregate(List.of("k"), "t = max(t)");

        assertSameRows(
                groups.drop("k"),
                DataFrame.builder()
                        .add("t", greatest.values().toArray(String[]::new))
                        .build());
    }

    /** With few keys, morsels are reduced and merged. With little memory, the later groups are spilled. */
    @ParameterizedTest
    @CsvSource({"3, 256, false", "40000, 256, false", "40000, 2, false", "3, 256, true"})
    void floatKeysComeBackAsTheirFirstRowHadThem(int others, long mebibytes, boolean inSegments) {
        Double[] values = {0.0, -0.0, Double.NaN, null, -1.5, Double.NEGATIVE_INFINITY};
        int rows = 100_000;
        int segmentRows = inSegments ? 100 : rows;
        Random random = new Random(others);
        long[] numbers = random.longs(rows, 0, others).toArray();
        Double[] floats = new Double[rows];
        Map<List<Object>, String> expected = new LinkedHashMap<>();
        for (int row = 0; row < rows; row++) {
            Double value = values[random.nextInt(values.length)];
            floats[row] = value;
            List<Object> key = Arrays.asList(row / segmentRows, value == null ? null : value + 0.0, numbers[row]);
            expected.putIfAbsent(key, value + " " + numbers[row]);
        }
        Pipeline table = Pipeline.from(DataFrame.builder()
                        .add("x", Column.of(Type.FLOAT64, (Object[]) floats))
                        .add("k", numbers)
                        .build())
                .with(Settings.defaults().withThreads(2).withMemory(mebibytes << 20));

        List<String> found = new ArrayList<>();
        try (Dstream groups = (inSegments ? table.sizeChunk(segmentRows) : table)
                .aggregate(List.of("x", "k"), "n = count()")
                .open()) {
            while (groups.next()) {
                DoubleColumn x = groups.get("x").asDoubles();
                for (int row = 0; row < x.size(); row++) {
                    found.add((x.isNull(row) ? null : x.get(row)) + " "
                            + groups.get("k").text(row));
                }
            }
        }

        assertThat(found).isEqualTo(List.copyOf(expected.values()));
    }

    @Test
    void floatSumsInEachSegmentAreTheSameToTheLastBitOnAnyThreads() {
        Random random = new Random(1);
        DataFrame frame = DataFrame.builder()
                .add("k", random.longs(4 * GROUPS, 0, GROUPS).toArray())
                .add("v", random.doubles(4 * GROUPS).toArray())
                .build();
        Pipeline groups = Pipeline.from(frame).sizeChunk(500_000).aggregate(List.of("k"), "s = sum(v)", "d = sd(v)");

        assertSameRows(
                groups.with(frame.settings().withThreads(4)),
                groups.with(frame.settings().withThreads(1)));
    }

    /** Groups are added up one row at a time, in parts, or as segments. */
    @ParameterizedTest
    @CsvSource({"2, false", "200, false", "200, true"})
    void aSumOfZerosIsZeroAndOneOfNullsIsNull(int rowsInGroup, boolean asSegments) {
        Pipeline rows = Pipeline.from(upTo(3 * rowsInGroup))
                .mutate("k = n - n % " + rowsInGroup, "i = case when k > 0 then 0 end")
                .mutate("x = case when k = " + rowsInGroup + " then 0.0 when k > 0 then -0.0 end");

        Pipeline sums = (asSegments ? rows.segment("k") : rows).aggregate(List.of("k"), "i = sum(i)", "x = sum(x)");

        TableAssertions.assertRows(sums.unsegment().select("i", "x"), "i,x\n,\n0,0.0\n0,0.0\n");
    }

    @Test
    void aResetForgetsThemAll() {
        Pipeline groups = Pipeline.from(upTo(2 * GROUPS))
                .with(Settings.defaults().withThreads(4))
                .aggregate(List.of("k = n % " + GROUPS), "rows = count()");

        try (Dstream stream = groups.open()) {
            stream.next();
            stream.reset();
            long rows = 0;
            while (stream.next()) {
                rows += LongStream.of(stream.get("rows").asLongs().toArray()).sum();
            }
            assertThat(rows).isEqualTo(2 * GROUPS);
        }
    }

    @Test
    void keysLongerThanAPageStayApart() {
        String stem = "x".repeat(4_000_000);
        DataFrame frame = DataFrame.builder()
                .add("k", new String[] {"a", stem + "1", stem + "2", "b", stem + "1", "a", stem + "1"})
                .build();

        TableAssertions.assertRows(
                Pipeline.from(frame).aggregate(List.of("k"), "n = count()").mutate("k = length(k)"),
                "k,n\n1,2\n4000001,3\n4000001,1\n1,1\n");
    }

    private static DataFrame upTo(int rows) {
        return DataFrame.builder().add("n", LongStream.range(0, rows).toArray()).build();
    }
}
