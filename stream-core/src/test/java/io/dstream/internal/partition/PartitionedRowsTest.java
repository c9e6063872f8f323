package io.dstream.internal.partition;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionedRowsTest {
    private static final Schema SCHEMA = Schema.of(new Field("number", Type.INT64), new Field("text", Type.STRING));

    private record Row(long number, int partition, @Nullable String text) {
        @Override
        public String toString() {
            return number + " " + text;
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1048576", "4, 2, 1048576", "4, 7, 1048576", "16, 64, 67108864"})
    void partitionsKeepTheirOrderAndMergeByNumberAndThenByPartition(int threads, int count, long memory) {
        List<Row> rows = randomRows(new Random(count), count);

        Driver.run(Settings.defaults().withThreads(threads).withMemory(memory), run -> {
            try (PartitionedRows spill = new PartitionedRows(SCHEMA, Request.allColumns(SCHEMA), 0, count, run)) {
                RowSplitter splitter = spill.newSplitter();
                for (int from = 0; from < rows.size(); from += 1000) {
                    List<Row> some = rows.subList(from, from + 1000);
                    splitter.split(
                            chunk(some), some.stream().mapToInt(Row::partition).toArray());
                    splitter.takeAllTurns();
                }
                spill.flush();

                List<Row> last =
                        rows.stream().filter(row -> row.partition == count - 1).toList();
                assertThat(spill.size(count - 1)).isEqualTo(last.size());
                assertRowsTwice(spill.read(count - 1), last);
                assertRowsTwice(spill.scan(count - 1), last);
                List<Row> merged = rows.stream()
                        .filter(row -> row.partition >= 0)
                        .sorted(Comparator.comparingLong(Row::number).thenComparingInt(Row::partition))
                        .toList();
                assertRowsTwice(spill.merged(), merged);
                assertRowsTwice(spill.readMerged(), merged);
            }
            return count;
        });
    }

    /** The numbers leap, and stand still for many pages. A few texts are longer than a page. */
    private static List<Row> randomRows(Random random, int partitions) {
        List<Row> rows = new ArrayList<>();
        long number = -5;
        for (int row = 0; row < 60_000; row++) {
            number += row / 10_000 == 2 ? 0 : row % 7001 == 0 ? 1L << 40 : random.nextInt(3);
            String text = row % 9973 == 0 ? "x".repeat(100_000) : row % 11 == 0 ? null : "row " + row;
            rows.add(new Row(number, random.nextInt(partitions + 1) - 1, text));
        }
        return rows;
    }

    private static Chunk chunk(List<Row> rows) {
        return Chunk.of(
                SCHEMA,
                Column.of(Type.INT64, rows.stream().map(Row::number).toArray()),
                Column.of(Type.STRING, rows.stream().map(Row::text).toArray()));
    }

    private static void assertRowsTwice(Dstream stream, List<Row> expected) {
        try (stream) {
            for (int pass = 0; pass < 2; pass++, stream.reset()) {
                List<String> actual = new ArrayList<>();
                while (stream.next()) {
                    Chunk chunk = stream.chunk();
                    for (int row = 0; row < chunk.size(); row++) {
                        actual.add(chunk.column(0).getObject(row) + " "
                                + chunk.column(1).getObject(row));
                    }
                }
                assertThat(Arrays.mismatch(
                                actual.toArray(),
                                expected.stream().map(Row::toString).toArray()))
                        .isEqualTo(-1);
            }
        }
    }
}
