package io.dstream.testing.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plain files are read in ranges, whose first records the workers must guess. */
class RangesTest {
    private static final Settings QUIET = Settings.defaults().withNotices(notice -> {});

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"1, 97", "2, 1000", "16, 97", "16, 5000", "16, 100000"})
    void rowsAndLinesAreRightWhereQuotedTextLooksLikeRows(int threads, int blockSize) throws IOException {
        Random random = new Random(blockSize);
        List<Path> files = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        List<Long> lines = new ArrayList<>();
        for (int file = 0; file < 4; file++) {
            StringBuilder text = new StringBuilder(file == 1 ? "\uFEFFid,note\n" : "id,note\n");
            long line = 2;
            for (int row = 0; row < (file == 2 ? 0 : 300); row++) {
                boolean isHuge = file == 1 && row % 100 == 99;
                int breaks = isHuge ? 400_000 : random.nextInt(10) == 0 ? random.nextInt(1500) : 0;
                String note = "x" + "\n7,fake".repeat(breaks);
                text.append(notes.size())
                        .append(breaks == 0 ? "," + note : ",\"" + note + "\"")
                        .append('\n');
                notes.add(note);
                lines.add(line);
                line += breaks + 1;
            }
            files.add(Files.writeString(folder.resolve(file + ".csv"), text));
        }

        DataFrame read = Pipeline.from(Csv.read(files)
                        .delimiter(",")
                        .header()
                        .lineColumn("line")
                        .blockSize(blockSize))
                .with(QUIET.withThreads(threads))
                .memCopy();

        assertThat(read.column("line").asLongs().toArray())
                .containsExactly(lines.stream().mapToLong(line -> line).toArray());
        Column ids = read.column("id");
        Column texts = read.column("note");
        for (int row = 0; row < notes.size(); row++) {
            assertThat(ids.text(row)).isEqualTo(Integer.toString(row));
            assertThat(texts.text(row).equals(notes.get(row)))
                    .as("note %d", row)
                    .isTrue();
        }
    }

    @Test
    void largeInputIsReadInLargerBlocks() throws IOException {
        int rows = 300_000;
        Path file = Files.writeString(folder.resolve("a.csv"), "a,b\n" + "12,text\n".repeat(rows));
        Source large =
                Csv.read(Collections.nCopies(500, file)).type("a", Type.INT64).type("b", Type.STRING);

        try (Dstream scan =
                Driver.scan(Pipeline.from(large).with(QUIET.withThreads(2).withMemory(1 << 30)))) {
            List<Integer> sizes = new ArrayList<>();
            while (sizes.size() < 3 && scan.next()) {
                sizes.add(scan.chunk().size());
            }
            assertThat(sizes).containsExactly(1 << 17, 1 << 17, rows - (1 << 18));
        }
    }

    @Test
    void rowsAreEstimatedFromTheSample() throws IOException {
        Path csv = Files.writeString(folder.resolve("a.csv"), "a,b\n" + "12,text\n".repeat(100_000));
        Path jsonl =
                Files.writeString(folder.resolve("a.jsonl"), "{\"a\":12,\"b\":\"some more text\"}\n".repeat(300_000));

        assertThat(estimate(Csv.read(csv, csv))).isBetween(199_000L, 201_000L);
        assertThat(estimate(Jsonl.read(jsonl))).isBetween(299_000L, 301_000L);
        assertThat(estimate(Csv.parse("a,b\n1,2\n3,4\n"))).isEqualTo(2);
    }

    private static long estimate(Source source) {
        return Driver.run(QUIET, source::estimatedRows);
    }
}
