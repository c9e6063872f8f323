package io.dstream.transforms.internal.operator.sort;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.RecordSource;
import io.dstream.Settings;
import io.dstream.transforms.Pipeline;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParallelSortTest {
    private static final int ROWS = 60_000;

    record Row(String key, int place) {}

    enum Keys {
        SHUFFLED(place -> Integer.toString(new Random(place).nextInt())),
        ALL_EQUAL(place -> "same"),
        THREE(place -> "key" + place * 7 % 3),
        RISING(place -> Integer.toString(1_000_000 + place)),
        FALLING(place -> Integer.toString(2_000_000 - place / 5)),
        ALIKE_FOR_LONG(place -> "a long start that all keys share, ".repeat(3) + place * 31 % 1000),
        SOME_HUGE(place -> place * 17 % 100 + "x".repeat(place % 9000 == 0 ? 150_000 : 1));

        @SuppressWarnings("ImmutableEnumChecker")
        private final IntFunction<String> ofPlace;

        Keys(IntFunction<String> ofPlace) {
            this.ofPlace = ofPlace;
        }

        List<Row> rows() {
            return IntStream.range(0, ROWS)
                    .mapToObj(place -> new Row(ofPlace.apply(place), place))
                    .toList();
        }
    }

    /** Budgets in which the rows fit, and are spilled in few runs and in many. */
    private static List<Settings> settings() {
        return List.of(
                Settings.defaults().withThreads(16).withMemory(256 << 20),
                Settings.defaults().withThreads(4).withMemory(4 << 20),
                Settings.defaults().withThreads(2).withMemory(1 << 20));
    }

    @ParameterizedTest
    @EnumSource
    void sortIsStableAndItsHeadIsThatOfTheWhole(Keys keys) {
        List<Row> rows = keys.rows();
        DataFrame frame = RecordSource.of(Row.class, rows).memCopy();
        long[] expected =
                rows.stream().sorted(comparing(Row::key)).mapToLong(Row::place).toArray();

        for (Settings settings : settings()) {
            Pipeline places = Pipeline.from(frame).with(settings).sort("key").select("place");

            assertThat(read(places, ROWS)).isEqualTo(expected);
            assertThat(read(places.head(7), 7)).isEqualTo(Arrays.copyOf(expected, 7));
            assertThat(read(places.head(5000), 5000)).isEqualTo(Arrays.copyOf(expected, 5000));
        }
    }

    /** Reads a little, resets, and then reads all. */
    private static long[] read(Pipeline places, int count) {
        long[] all = new long[count];
        try (Dstream rows = places.open()) {
            rows.next();
            rows.reset();
            for (int size = 0; rows.next(); size += rows.chunk().size()) {
                System.arraycopy(
                        rows.getPos(0).asLongs().toArray(),
                        0,
                        all,
                        size,
                        rows.chunk().size());
            }
        }
        return all;
    }
}
