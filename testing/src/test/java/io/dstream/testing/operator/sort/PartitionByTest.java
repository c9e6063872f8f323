package io.dstream.testing.operator.sort;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.RandomTables;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.partition.Partitions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PartitionByTest {
    private static final String TABLE = "k,n,v\nb,1,1.5\n,1,2.5\nb,2,3.5\nb,1,4.5\n";

    @EveryMode
    void eachKeyHasItsRowsInOrder(Mode mode) {
        try (Partitions parts = mode.csv(TABLE).segment("n").partitionBy("k,n")) {
            assertThat(parts.keys()).containsExactly(List.of("b", 1L), Arrays.asList(null, 1L), List.of("b", 2L));
            assertRows(parts.get("b", 1), "k,n,v\nb,1,1.5\nb,1,4.5\n");
            assertRows(parts.get(null, 1), "k,n,v\n,1,2.5\n");
            Contract.checkSource(parts.get("b", 1));
        }
    }

    @EveryMode
    void lateSurpriseChangesTheTypeOfAllKeys(Mode mode) {
        try (Partitions parts = mode.csv("k\n" + "1\n".repeat(30) + "1.5\n").partitionBy("k")) {
            assertThat(parts.keys()).containsExactly(List.of(1.0), List.of(1.5));
        }
    }

    @Test
    void manyKeysSpill() {
        int keys = 100_000;
        DataFrame frame = DataFrame.builder()
                .add("v", LongStream.range(0, 3L * keys).toArray())
                .build();
        Pipeline table = Pipeline.from(frame).with(Settings.defaults().withMemory(1 << 20));

        try (Partitions parts = table.mutate("k = v % 100000").partitionBy("k")) {
            assertThat(parts.keys()).hasSize(keys);
            for (long key = 0; key < keys; key += 97) {
                assertThat(parts.get(key).getCol("v").asLongs().toArray())
                        .containsExactly(key, key + keys, key + 2L * keys);
            }
        }
    }

    @Test
    void partitionMaySpanBlocks() {
        Pipeline table = Pipeline.from(RandomTables.of(new Random(1), 5000)).mutate("odd = n % 2");

        try (Partitions parts = table.partitionBy("odd")) {
            assertThat(RandomTables.contents(parts.get(1))).isEqualTo(RandomTables.contents(table.filter("odd = 1")));
        }
    }

    @Test
    void listsAreKeysAndValues() {
        Type lists = Type.listOf(Type.STRING);
        DataFrame frame = DataFrame.builder()
                .add("k", lists, List.of("a"), List.of(), List.of("a"))
                .add("v", lists, List.of("x", "y"), List.of("z"), null)
                .build();

        try (Partitions parts = Pipeline.from(frame).partitionBy("k")) {
            Column values = parts.get(List.of(List.of("a"))).getCol("v");

            assertThat(values.size()).isEqualTo(2);
            assertThat(values.getObject(0)).isEqualTo(List.of("x", "y"));
            assertThat(values.isNull(1)).isTrue();
        }
    }

    @Test
    void keyThatIsNotThereIsRefused() {
        try (Partitions parts = Pipeline.from(Csv.parse(TABLE)).partitionBy("k")) {
            assertThat(parts.keys().contains(List.of("b"))).isTrue();
            assertThat(parts.keys().contains(List.of(1))).isFalse();
            assertThatThrownBy(() -> parts.get("z")).hasMessageContaining("No partition");
            assertThatThrownBy(() -> parts.get("b", 1)).hasMessageContaining("one value for each of k");
        }
    }

    @Test
    void closingFreesTheFile() {
        Partitions parts = Pipeline.from(Csv.parse(TABLE)).partitionBy("k");
        Source table = parts.get("b");

        parts.close();

        assertThatThrownBy(table::memCopy).hasMessageContaining("closed");
    }
}
