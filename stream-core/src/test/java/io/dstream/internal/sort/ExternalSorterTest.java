package io.dstream.internal.sort;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Dstream;
import io.dstream.RecordSource;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.hash.SortKey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExternalSorterTest {
    record Row(@Nullable Long number, @Nullable String text, int place) {}

    private static final Schema SCHEMA = source(List.of()).schema();
    private static final List<SortKey> KEYS = List.of(new SortKey(0, true), new SortKey(1, false));
    private static final Comparator<Row> ORDER =
            comparing(Row::number, nullsLast(reverseOrder())).thenComparing(Row::text, nullsLast(naturalOrder()));
    private static final Settings SMALL = Settings.defaults().withMemory(1 << 20);

    @TempDir
    Path folder;

    /** Few enough values that many rows tie, and texts whose first words are the same. */
    private static List<Row> randomRows(int count) {
        Random random = new Random(count);
        return IntStream.range(0, count)
                .mapToObj(place -> new Row(
                        random.nextInt(9) == 0 ? null : random.nextLong(-20, 20) << 58,
                        random.nextInt(9) == 0 ? null : "ab".repeat(random.nextInt(12)) + random.nextInt(3),
                        place))
                .toList();
    }

    private static Source source(List<Row> rows) {
        return RecordSource.of(Row.class, rows);
    }

    private static void withSorter(Settings settings, Consumer<ExternalSorter> test) {
        Driver.run(settings, run -> {
            try (ExternalSorter sorter = new ExternalSorter(SCHEMA, Request.allColumns(SCHEMA), KEYS, run)) {
                test.accept(sorter);
            }
            return true;
        });
    }

    private static void add(List<Row> rows, ExternalSorter sorter) {
        try (Dstream chunks = source(rows).open()) {
            while (chunks.next()) {
                sorter.add(chunks.chunk());
            }
        }
    }

    private static List<Row> read(Dstream sorted) {
        return Source.of(sorted).records(Row.class).toList();
    }

    private static List<Row> inOrder(List<Row> rows) {
        List<Row> sorted = new ArrayList<>(rows);
        sorted.sort(ORDER);
        return sorted;
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "3, 4", "12, 40", "12, 63", "54, 9", "54, 63", "55, 63", "63, 63"})
    void twoNumbersComeInOrderWhateverTheirSpans(int firstBits, int secondBits) {
        record Pair(long first, long second, int place) {}
        Random random = new Random(firstBits + secondBits);
        // Values that differ only in their highest and lowest bits leave ties where the middle ones are dropped.
        IntToLongFunction draw = bits -> (random.nextLong(-2, 2) << Math.max(bits - 1, 0)) + random.nextInt(bits + 1);
        List<Pair> rows = IntStream.range(0, 5000)
                .mapToObj(place -> new Pair(draw.applyAsLong(firstBits), draw.applyAsLong(secondBits), place))
                .toList();
        Source pairs = RecordSource.of(Pair.class, rows);

        List<Pair> sorted = Driver.run(Settings.defaults(), run -> {
            try (ExternalSorter sorter = new ExternalSorter(
                            pairs.schema(), Request.allColumns(pairs.schema()), SortKey.ascending(0, 1), run);
                    Dstream chunks = pairs.open()) {
                sorter.fill(chunks);
                try (Dstream inOrder = sorter.sorted()) {
                    return Source.of(inOrder).records(Pair.class).toList();
                }
            }
        });

        assertThat(sorted)
                .isEqualTo(rows.stream()
                        .sorted(comparing(Pair::first).thenComparing(Pair::second))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"0, 1, false", "1, 1, true", "2000, 1, false", "2000, 4, true", "60000, 1, false", "60000, 4, false"})
    void rowsComeInOrderWithNullsLastAndTiesAsTheyCame(int count, int threads, boolean forcesSpill) {
        List<Row> rows = randomRows(count);
        Settings settings = SMALL.withThreads(threads).withTempDir(folder);

        withSorter(Stress.apply(settings, forcesSpill ? Set.of(Stress.FORCED_SPILL) : Set.of()), sorter -> {
            add(rows, sorter);

            assertThat(sorter.size()).isEqualTo(count);
            assertThat(read(sorter.sorted())).isEqualTo(inOrder(rows));
            assertThat(read(sorter.sorted())).as("a second pass").isEqualTo(inOrder(rows));
        });
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void rowLargerThanTheBudgetIsSortedAmongSmallOnes() {
        List<Row> rows = new ArrayList<>(randomRows(500));
        rows.add(250, new Row(0L, "ab".repeat(1 << 19), -1));

        withSorter(SMALL, sorter -> {
            add(rows, sorter);

            assertThat(read(sorter.sorted())).isEqualTo(inOrder(rows));
        });
    }

    @Test
    void sorterTakesNoRowsWhileItIsReadButDoesOnceCleared() {
        withSorter(SMALL, sorter -> {
            add(randomRows(60_000), sorter);
            sorter.sorted().close();
            assertThatThrownBy(() -> add(randomRows(1), sorter)).isInstanceOf(IllegalStateException.class);

            sorter.clear();
            add(randomRows(100), sorter);

            assertThat(read(sorter.sorted())).isEqualTo(inOrder(randomRows(100)));
        });
    }

    @Test
    void onlyRowsBeyondTheBudgetNeedTheTemporaryFolder() {
        Settings noFolder = SMALL.withTempDir(folder.resolve("absent"));

        withSorter(noFolder, sorter -> {
            add(randomRows(100), sorter);
            assertThat(read(sorter.sorted())).hasSize(100);
        });
        assertThatThrownBy(() -> withSorter(noFolder, sorter -> add(randomRows(60_000), sorter)))
                .isInstanceOfSatisfying(ResourceException.class, failure -> {
                    assertThat(failure).hasMessageContaining("absent (Settings.withTempDir)");
                    assertThat(failure.diagnostic().withFlags()).contains("absent (--temp-dir)");
                });
    }
}
