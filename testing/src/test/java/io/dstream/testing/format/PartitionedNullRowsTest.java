package io.dstream.testing.format;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.FrameBuilder;
import io.dstream.Type;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.partitioned.PartitionedSink;
import io.dstream.sources.partitioned.Partitioned;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitionedNullRowsTest {
    private static final String[] TEXTS = {null, null, null, null, "", "x", "a,b", "a;b", " "};

    @TempDir
    Path root;

    private Partitioned writtenAndRead(DataFrame frame) {
        frame.into(PartitionedSink.to(root.resolve("out"), List.of("k"), "csv", CsvSink::to)
                .overwrite());
        return Partitioned.readCsv(root.resolve("out"));
    }

    @Test
    void nullsAndEmptyStringsComeBackFromFilesOfText() {
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            int rows = 1 + random.nextInt(8);
            FrameBuilder builder = DataFrame.builder()
                    .add("k", LongStream.range(0, rows).map(row -> row / 5).toArray());
            for (int column = random.nextInt(3); column >= 0; column--) {
                Object[] texts = Stream.generate(() -> TEXTS[random.nextInt(TEXTS.length)])
                        .limit(rows)
                        .toArray();
                builder.add("text" + column, Type.STRING, texts);
            }
            DataFrame frame = builder.build();

            assertSameRows(writtenAndRead(frame), frame);
        }
    }

    @Test
    void aNullListComesBackAsNull() {
        DataFrame frame = DataFrame.builder()
                .add("k", new long[] {1, 1})
                .add("list", Type.parse("list<int64>"), List.of(1L), null)
                .add("n", Type.INT64, 1L, null)
                .build();

        assertThat(writtenAndRead(frame).getCol("list").isNull(1)).isTrue();
    }
}
