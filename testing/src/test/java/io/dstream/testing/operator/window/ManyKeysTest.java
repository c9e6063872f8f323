package io.dstream.testing.operator.window;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.testing.fixture.BoxedOrder;
import io.dstream.testing.fixture.RandomTables;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.window.Fill;
import io.dstream.transforms.window.Over;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A log of many morsels whose keys take turns, some of them hot, against the definitions. Under the small budgets the states outgrow
 * their share in mid-stream and held rows spill, and the results must be the same to the last bit.
 */
class ManyKeysTest {
    private static final int ROWS = 12_000;
    private static final List<Settings> SETTINGS = List.of(
            Settings.defaults().withThreads(1),
            Settings.defaults().withThreads(16),
            Settings.defaults().withThreads(2).withMemory(1 << 20),
            Settings.defaults().withThreads(4).withMemory(1 << 22));

    private final Random random = new Random(7);
    private final DataFrame log = DataFrame.builder()
            .add("k", Type.STRING, column(row -> "key " + (int) (3000 * Math.pow(random.nextDouble(), 8))))
            .add("t", Type.INT64, column(row -> row / 3L))
            .add("x", Type.FLOAT64, column(row -> random.nextInt(5) == 0 ? null : random.nextGaussian() + 9))
            .add("i", Type.INT64, column(row -> random.nextInt(5) == 0 ? null : (Object) (long) random.nextInt(60)))
            .add("w", Type.STRING, column(row -> random.nextInt(5) == 0 ? null : "word " + random.nextInt(90)))
            .add("short", Type.INT64, column(row -> row / 37L))
            .add("long", Type.INT64, column(row -> row / 5000L))
            .build()
            .chunkSize(500);

    /** For each row, the rows of its group, and its place among them. */
    private final List<List<Integer>> groups = new ArrayList<>();

    private final List<Integer> places = new ArrayList<>();

    private static Object[] column(IntFunction<Object> value) {
        return IntStream.range(0, ROWS).mapToObj(value).toArray();
    }

    /** Takes the key {@code k} and the name of a column to segment by, each if the grouping has it. */
    private DataFrame run(String grouping, UnaryOperator<Pipeline> step) {
        String segments = grouping.replace("k", "").strip();
        Map<String, List<Integer>> byKey = new HashMap<>();
        groups.clear();
        places.clear();
        for (int row = 0; row < ROWS; row++) {
            String key = (segments.isEmpty() ? "" : log.column(segments).text(row))
                    + (grouping.contains("k") ? log.column("k").getObject(row) : "");
            groups.add(byKey.computeIfAbsent(key, unused -> new ArrayList<>()));
            places.add(groups.get(row).size());
            groups.get(row).add(row);
        }
        Pipeline table =
                segments.isEmpty() ? Pipeline.from(log) : Pipeline.from(log).segment(segments);
        return sameUnderAllSettings(step.apply(table).unsegment());
    }

    private static DataFrame sameUnderAllSettings(Pipeline pipeline) {
        DataFrame first =
                pipeline.with(SETTINGS.get(0).withNotices(notice -> {})).memCopy();
        List<String> expected = RandomTables.contents(first);
        for (Settings settings : SETTINGS.subList(1, SETTINGS.size())) {
            assertThat(RandomTables.contents(pipeline.with(settings.withNotices(notice -> {})))
                            .equals(expected))
                    .as("the same rows with %s", settings)
                    .isTrue();
        }
        return first;
    }

    private static String[] keys(String grouping) {
        return grouping.contains("k") ? new String[] {"k"} : new String[0];
    }

    private Object value(String column, int row) {
        return log.column(column).getObject(row);
    }

    private Object shifted(String column, int row, int shift) {
        int place = places.get(row) + shift;
        return place < 0 || place >= groups.get(row).size()
                ? null
                : value(column, groups.get(row).get(place));
    }

    /** Checks a sample of the rows, since a definition takes a whole frame for each. */
    private static void assertSample(DataFrame result, String name, IntFunction<Object> definition) {
        DataFrame sample = Pipeline.from(result)
                .window("n_ = row_number()")
                .filter("n_ % 97 = 1")
                .memCopy();
        TimedTable.assertColumn(sample, name, index -> definition.apply(97 * index), "");
    }

    private void assertAggregates(DataFrame result, List<String> calls, IntFunction<List<Integer>> frame) {
        for (String call : calls) {
            String[] words = call.split(" ", -1);
            assertSample(
                    result,
                    words[0] + "_" + words[1],
                    row -> frame.apply(row) == null
                            ? null
                            : NaiveAggregates.of(
                                    words[0],
                                    frame.apply(row).stream()
                                            .map(other -> value(words[1], other))
                                            .toList()));
        }
    }

    private static String[] definitions(List<String> calls) {
        return calls.stream()
                .map(call -> "%1$s_%2$s = %1$s(%2$s)".formatted((Object[]) call.split(" ", -1)))
                .toArray(String[]::new);
    }

    @ParameterizedTest
    @ValueSource(strings = {"k", "", "k long", "short"})
    void framesMoveOverRowsAndTime(String grouping) {
        List<String> calls = List.of("mean x", "var x", "sum i", "median i", "max w", "count_distinct w", "first w");
        DataFrame byRows =
                run(grouping, rows -> rows.window(Over.rows(40).minRows(3).by(keys(grouping)), definitions(calls)));
        assertAggregates(
                byRows,
                calls,
                row -> places.get(row) < 2
                        ? null
                        : groups.get(row).subList(Math.max(places.get(row) - 39, 0), places.get(row) + 1));

        DataFrame byTime =
                run(grouping, rows -> rows.window(Over.span("t", "25").by(keys(grouping)), definitions(calls)));
        assertAggregates(
                byTime,
                calls,
                row -> groups.get(row).subList(0, places.get(row) + 1).stream()
                        .filter(other -> other / 3 > row / 3 - 25)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"k", "", "k long", "k short"})
    void wholeGroupsAreAggregatedAndRanked(String grouping) {
        List<String> calls = List.of("sum i", "min w", "count_distinct i");
        assertAggregates(
                run(grouping, rows -> rows.window(Over.group().by(keys(grouping)), definitions(calls))),
                calls,
                groups::get);
        assertSample(
                run(grouping, rows -> rows.window(Over.group().by(keys(grouping)), "r = rank(w)")),
                "r",
                row -> value("w", row) == null
                        ? null
                        : 1
                                + groups.get(row).stream()
                                        .map(other -> value("w", other))
                                        .filter(word -> word != null && BoxedOrder.compare(word, value("w", row)) < 0)
                                        .count());
    }

    @ParameterizedTest
    @ValueSource(strings = {"k", "", "k long", "long"})
    void shiftsReachNearAndFar(String grouping) {
        DataFrame result = run(
                grouping,
                rows -> rows.window(
                        Over.group().by(keys(grouping)),
                        "a = lag(w)",
                        "b = lag(x, 9)",
                        "c = lag(w, 20)",
                        "d = lead(w, 2)",
                        "e = lead(x, 1100)"));

        TimedTable.assertColumn(result, "a", row -> shifted("w", row, -1), "");
        TimedTable.assertColumn(result, "b", row -> shifted("x", row, -9), "");
        TimedTable.assertColumn(result, "c", row -> shifted("w", row, -20), "");
        TimedTable.assertColumn(result, "d", row -> shifted("w", row, 2), "");
        TimedTable.assertColumn(result, "e", row -> shifted("x", row, 1100), "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"k", "", "k long"})
    void gapsAreFilledFromBothSides(String grouping) {
        String[] keys = keys(grouping);
        DataFrame result = run(
                grouping,
                rows -> rows.mutate("v = w")
                        .fillNA(Fill.forward().by(keys), "w")
                        .fillNA(Fill.backward().by(keys), "v")
                        .fillNA(Fill.linear().by(keys), "x"));

        TimedTable.assertColumn(result, "w", row -> shifted("w", row, toValue("w", row, -1)), "");
        TimedTable.assertColumn(result, "v", row -> shifted("w", row, toValue("w", row, 1)), "");
        TimedTable.assertColumn(
                result,
                "x",
                row -> {
                    int back = toValue("x", row, -1);
                    int ahead = toValue("x", row, 1);
                    return shifted("x", row, back) instanceof Double from
                                    && shifted("x", row, ahead) instanceof Double to
                            ? from + (to - from) * -back / Math.max(ahead - back, 1)
                            : null;
                },
                "");
    }

    /** Returns the shift to the nearest value on one side, or to just beyond the group. */
    private int toValue(String column, int row, int step) {
        int shift = 0;
        for (int place = places.get(row);
                place >= 0 && place < groups.get(row).size() && shifted(column, row, shift) == null;
                place += step) {
            shift += step;
        }
        return shift;
    }

    @Test
    void asOfSearchesARightTableInAnyOrder() {
        Map<Object, TreeMap<Long, Object>> byKey = new HashMap<>();
        for (int row = 0; row < ROWS; row++) {
            byKey.computeIfAbsent(value("k", row), key -> new TreeMap<>()).put((Long) value("t", row), (long) row + 1);
        }
        Pipeline right = Pipeline.from(log).window("id = row_number()").select("k,t,id");

        for (Pipeline ordered : List.of(right, right.sort("t:desc"))) {
            DataFrame result = sameUnderAllSettings(
                    Pipeline.from(log).asofJoin(ordered, AsOf.on("t").by("k").strict()));

            TimedTable.assertColumn(
                    result,
                    "id",
                    row -> {
                        Map.Entry<Long, Object> earlier =
                                byKey.get(value("k", row)).lowerEntry((Long) value("t", row));
                        return earlier == null ? null : earlier.getValue();
                    },
                    "");
        }
    }

    @Test
    void theFirstBadRowIsReportedWhereverTheStatesStop() {
        Pipeline table = Pipeline.from(log)
                .window("n = row_number()")
                .mutate("k = case when n % 1000 = 0 then 'z' when n % 1000 = 7 then 'a' else k end")
                .mutate("t = case when n = 11000 or n = 11007 then 0 else t end")
                .window(Over.span("t", "9").by("k"), "m = max(w)");

        for (Settings settings : SETTINGS) {
            assertThatThrownBy(table.count().with(settings)::memCopy).hasMessageContainingAll("row 11000,", "backward");
            assertRows(table.head(10_999).count().with(settings), "rows\n10999\n");
        }
    }

    @Test
    void rowsThatHaveTheirResultsComeOutBeforeALaterFailure() {
        Pipeline table = Pipeline.from(log)
                .window("n = row_number()")
                .mutate("bad = cast(case when n > 3700 then n else 0 end as int8)");

        for (Settings settings : SETTINGS) {
            Pipeline leading = table.window("a = lead(bad, 2)").with(settings);
            Pipeline summing = table.segment("short").window("a = sum(bad)").with(settings);

            assertRows(leading.head(3698).aggregate("n = count(a)"), "n\n3698\n");
            assertThatThrownBy(leading.head(3699).aggregate("n = count(a)")::memCopy)
                    .hasMessageContaining("row 3701,");
            assertRows(summing.unsegment().head(3663).aggregate("n = count(a)"), "n\n3663\n");
        }
    }
}
