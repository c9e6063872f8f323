package io.dstream.internal.hash;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionedKeyTableTest {
    private static final int ROWS = 1000;

    private static @Nullable Object key(String shape, int row, Random random) {
        if (random.nextInt(500) == 0) {
            return null;
        }
        return switch (shape) {
            case "rising" -> 3L * (row / 2);
            case "falling" -> 100L - row;
            case "dense" -> random.nextLong(-9_000, 9_000);
            case "outliers" -> row > 9_000 && row % 100 == 0 ? random.nextLong() : random.nextLong(5_000);
            case "extremes" -> (1L << 62) + random.nextLong(-2_000, row / 1000 + 1);
            default -> "x".repeat(random.nextInt(1 + row / 600)) + random.nextInt(300);
        };
    }

    private static Chunk chunk(String shape, int first, Random random) {
        Type type = shape.equals("text") ? Type.STRING : Type.INT64;
        @Nullable Object[] values = new Object[ROWS];
        for (int row = 0; row < ROWS; row++) {
            values[row] = key(shape, first + row, random);
        }
        return Chunk.of(Schema.of(new Field("key", type)), Column.of(type, values));
    }

    @ParameterizedTest
    @CsvSource({
        "rising, 1",
        "rising, 8",
        "falling, 4",
        "dense, 1",
        "dense, 64",
        "outliers, 2",
        "extremes, 4",
        "text, 1",
        "text, 16"
    })
    void keysAreNumberedInEachPartitionAsByAMapAndFoundOnceFrozen(String shape, int partitions) {
        PartitionedKeyTable table = Driver.run(Settings.defaults(), run -> new PartitionedKeyTable(partitions, run));
        HashedKeys keys = new HashedKeys(0);
        Map<@Nullable Object, int[]> places = new HashMap<>();
        int[] sizes = new int[partitions];
        Random random = new Random(partitions);
        for (int first = 0; first < 20 * ROWS; first += ROWS) {
            Chunk chunk = chunk(shape, first, random);
            keys.encode(chunk).partition(partitions);
            int[] expected = new int[ROWS];
            for (int partition = 0; partition < partitions; partition++) {
                table.add(keys, partition);
                int own = partition;
                for (int index = keys.start(partition); index < keys.end(partition); index++) {
                    int row = keys.rows()[index];
                    expected[row] = places.computeIfAbsent(
                                    chunk.column(0).getObject(row), key -> new int[] {own, sizes[own]++})[1];
                }
            }
            assertThat(Arrays.copyOf(keys.numbers(), ROWS)).isEqualTo(expected);
        }

        assertThat(table.freeze()).isEqualTo(places.size());
        for (int first = 0; first < 30 * ROWS; first += ROWS) {
            Chunk chunk = chunk(shape, first + 1, random);
            int[] expected = new int[ROWS];
            Arrays.setAll(expected, row -> {
                int[] place = places.get(chunk.column(0).getObject(row));
                return place == null ? KeyHashTable.ABSENT : table.offset(place[0]) + place[1];
            });
            assertThat(Arrays.copyOf(table.find(keys.encode(chunk)), ROWS)).isEqualTo(expected);
        }
    }
}
