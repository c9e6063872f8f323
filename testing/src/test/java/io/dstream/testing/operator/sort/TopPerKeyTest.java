package io.dstream.testing.operator.sort;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.RecordSource;
import io.dstream.Settings;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.sort.TopPerKeyStep;
import io.dstream.transforms.internal.operator.sort.TopPerKeyStep.Ties;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopPerKeyTest {
    record Row(
            @Nullable Long key,
            @Nullable Long value,
            @Nullable String text,
            int place) {}

    private static final Map<List<String>, Comparator<Row>> ORDERS = Map.of(
            List.of("value:desc"), comparing(Row::value, nullsLast(reverseOrder())),
            List.of("text"), comparing(Row::text, nullsLast(naturalOrder())),
            List.of("text:desc", "value"),
                    comparing(Row::text, nullsLast(Comparator.<String>reverseOrder()))
                            .thenComparing(Row::value, nullsLast(naturalOrder())));

    /** Many ties, integers of two words, and texts that differ only after the words that a heap keeps. */
    private static List<Row> randomRows(Random random, int count) {
        return IntStream.range(0, count)
                .mapToObj(place -> new Row(
                        random.nextInt(9) == 0 ? null : (long) random.nextInt(1 + random.nextInt(20)),
                        random.nextInt(9) == 0 ? null : random.nextLong(-30, 30) << 58,
                        random.nextInt(9) == 0 ? null : "0123456789".repeat(random.nextInt(2) * 3) + random.nextInt(9),
                        place))
                .toList();
    }

    /** Returns the rows that have fewer than so many of their key before them. */
    private static List<Row> first(
            List<Row> rows, Function<Row, String> key, Comparator<Row> order, int limit, Ties ties) {
        Comparator<Row> strictly = ties == Ties.KEEP ? order : order.thenComparing(Row::place);
        Map<String, List<Row>> groups = new HashMap<>();
        rows.stream()
                .sorted(strictly)
                .forEach(row -> groups.computeIfAbsent(key.apply(row), absent -> new ArrayList<>())
                        .add(row));
        return groups.values().stream()
                .flatMap(group -> group.stream()
                        .filter(row -> group.size() <= limit || strictly.compare(row, group.get(limit - 1)) <= 0))
                .sorted(comparing(Row::place))
                .toList();
    }

    @EveryMode
    void firstRowsOfEachKeyAreKeptInTheOrderOfTheInput(Mode mode) {
        Random random = new Random(mode.toString().hashCode());
        List<Row> rows = randomRows(random, 300);
        Pipeline table = mode.from(RecordSource.of(Row.class, rows).memCopy());

        ORDERS.forEach((keys, order) -> {
            for (Ties ties : Ties.values()) {
                int limit = 1 + random.nextInt(5);
                List<String> by = random.nextInt(4) == 0 ? List.of() : List.of("key");

                List<Row> kept = table.then(new TopPerKeyStep(keys, by, limit, ties))
                        .records(Row.class)
                        .toList();

                assertThat(rows).containsSubsequence(kept);
                assertThat(kept)
                        .as("%s of %s by %s, %s", limit, keys, by, ties)
                        .containsAll(first(rows, row -> by.isEmpty() ? "" : "" + row.key, order, limit, ties));
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 1000, 64", "16, 1000, 64", "4, 40000, 1"})
    void rowsThatKeepGettingBetterAreDroppedTooIfThereIsRoom(int threads, int keys, int mebibytes) {
        List<Row> rows = IntStream.range(0, 100_000)
                .mapToObj(place -> new Row((long) place % keys, (long) place, null, place))
                .toList();
        List<Row> best = rows.subList(rows.size() - 2 * keys, rows.size());

        List<Row> kept = Pipeline.from(RecordSource.of(Row.class, rows).memCopy())
                .with(Settings.defaults().withThreads(threads).withMemory((long) mebibytes << 20))
                .then(new TopPerKeyStep(List.of("value:desc"), List.of("key"), 2, Ties.BY_POSITION))
                .records(Row.class)
                .toList();

        assertThat(mebibytes == 1 ? kept.subList(kept.size() - best.size(), kept.size()) : kept)
                .isEqualTo(best);
        assertThat(kept).isSortedAccordingTo(comparing(Row::place));
    }
}
