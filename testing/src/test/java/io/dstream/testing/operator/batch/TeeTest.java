package io.dstream.testing.operator.batch;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Dstream;
import io.dstream.formats.Formats;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.check.CheckFailedException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TeeTest {
    private static final String TABLE = "k,v\na,1\nb,2\na,3\nc,4\n";

    @TempDir
    Path folder;

    @EveryMode
    void theCopyIsWholeAndWrittenOnceWhateverFollows(Mode mode) throws IOException {
        Path copy = folder.resolve("copy.csv");
        Pipeline teed = mode.csv(TABLE).tee(CsvSink.to(copy).append());

        for (Pipeline later : List.of(
                teed.filter("v > 3").select("k"),
                teed.head(1),
                teed.schemaTable(),
                teed.center("v"),
                teed.dropSparse(0.5, 1),
                teed.join(teed.head(1), "k"),
                teed.head(1).stack(teed).head(2))) {
            later.memCopy();

            assertThat(copy).as(later.toString()).hasContent(TABLE);
            Files.delete(copy);
        }
    }

    @EveryMode
    void anEarlierTeeTakesNoRowsFromALaterOne(Mode mode) {
        Path inner = folder.resolve("inner.csv");
        Path outer = folder.resolve("outer.csv");

        mode.csv("k,v\nz,0\n")
                .stack(mode.csv(TABLE).tee(CsvSink.to(inner)))
                .tee(CsvSink.to(outer))
                .head(2)
                .memCopy();

        assertThat(inner).hasContent(TABLE);
        assertThat(outer).hasContent(TABLE.replace("k,v\n", "k,v\nz,0\n"));
    }

    @EveryMode
    void aResetRepeatsNoRowAndACursorClosedEarlyLeavesNoFile(Mode mode) {
        Path copy = folder.resolve("copy.csv");
        Pipeline teed = mode.csv(TABLE).tee(CsvSink.to(copy)).sizeChunk(1);
        teed.schema();
        try (Dstream rows = teed.open()) {
            rows.next();
        }
        assertThat(folder).isEmptyDirectory();

        try (Dstream rows = teed.open()) {
            rows.next();
            rows.reset();
            int count = 0;
            while (rows.next()) {
                count++;
            }
            assertThat(count).isEqualTo(4);
        }
        assertThat(copy).hasContent(TABLE);
    }

    @EveryMode
    void aLoopThatGivesUpOnItsLastChunkLeavesNoFile(Mode mode) {
        Path copy = folder.resolve("copy.csv");
        Pipeline teed = mode.csv(TABLE).tee(CsvSink.to(copy)).sizeChunk(100);
        try (Dstream rows = teed.open()) {
            rows.next();
            assertThat(rows.chunk().size()).isEqualTo(4);
        }
        assertThat(folder).isEmptyDirectory();

        try (Dstream rows = teed.open()) {
            rows.next();
            rows.reset();
            assertThat(List.of(rows.next(), rows.next())).containsExactly(true, false);
        }
        assertThat(copy).hasContent(TABLE);
    }

    @EveryMode
    void aLaterFailureLeavesNoOutput(Mode mode) {
        Pipeline failing = mode.csv(TABLE)
                .tee(CsvSink.to(folder.resolve("copy.csv")))
                .sort("v")
                .assertThat("v < 4")
                .head(1);

        assertThatThrownBy(() -> failing.into(CsvSink.to(folder.resolve("out.csv"))))
                .isInstanceOf(CheckFailedException.class);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aWrongGuessOfTypesShowsInNeitherAFileNorAStream() {
        Path copy = folder.resolve("copy.parquet");
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        Pipeline rows =
                Pipeline.from(Csv.parse("v\n1\n2\n3\n4.5\n").sampleSize(4).blockSize(4));

        rows.tee(Formats.write(copy)).tee(CsvSink.to(stream, "stream")).head(1).memCopy();

        assertThat(stream.toString(StandardCharsets.UTF_8)).isEqualTo("v\n1.0\n2.0\n3.0\n4.5\n");
        assertRows(Formats.read(copy), "v\n1.0\n2.0\n3.0\n4.5\n");
    }

    @Test
    void itMayReplaceNeitherAnInputNorTheResult() throws IOException {
        Path input = Files.writeString(folder.resolve("in.csv"), TABLE);
        Path result = folder.resolve("out.csv");
        Pipeline rows = Pipeline.from(Csv.read(input)).head(1);

        assertThatThrownBy(() -> rows.tee(CsvSink.to(input)).into(CsvSink.to(result)))
                .hasMessageContaining("would replace the input");
        assertThatThrownBy(() -> rows.tee(CsvSink.to(result)).into(CsvSink.to(result)))
                .hasMessageContaining("another output");
        assertThat(input).hasContent(TABLE);
        assertThat(result).doesNotExist();
    }
}
