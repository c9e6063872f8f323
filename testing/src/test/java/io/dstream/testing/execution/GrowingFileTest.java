package io.dstream.testing.execution;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.lines.Lines;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.step.Projection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file of lines that is appended to while it is read. */
class GrowingFileTest {
    /** So many that the end of the file is not read on opening it. */
    private static final int ROWS = 200_000;

    private static final Settings SMALL =
            Settings.defaults().withMemory(8 << 20).withThreads(2).withNotices(notice -> {});

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "log.csv|v,s;|1,a;||2,b;",
                "log.csv|v,s;|1,a;|2,b|cd;",
                "log.csv|v,s;|1,a;|2,\"b;|c\";",
                "log.csv|v,s;|1,a;|2,\"b;c|d\";",
                "log.csv|v;|1;|2|;",
                "log.lines||GET /tea;|GET /u|rn;",
                "log.jsonl||{\"v\":1};|{\"v\":|2};"
            })
    void allPassesEndAtTheLastWholeRecordAndTheNextRunGoesFurther(
            String name, String header, String row, String begun, String rest) throws IOException {
        Path file = folder.resolve(name);
        append(file, lines(header) + lines(row).repeat(ROWS) + lines(begun));
        Source source = name.endsWith("csv")
                ? Csv.read(file).allText()
                : name.endsWith("lines")
                        ? Lines.read(file)
                        : Jsonl.read(file).type("v", Type.INT64).onlyDeclared();
        Pipeline log = Pipeline.from(source).with(SMALL);

        try (Dstream rows = log.open()) {
            append(file, lines(rest));
            assertThat(count(rows)).isEqualTo(ROWS);
            append(file, lines(row));
            rows.reset();
            assertThat(count(rows)).isEqualTo(ROWS);
        }
        assertRows(log.count(), "rows\n" + (ROWS + 2) + "\n");
    }

    @Test
    void aFinishedFileKeepsALastLineWithNoEndAndFailsIfThatLineGoesOnAfterAll() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "k,v\na,1\nb,2");

        try (Dstream rows = Csv.read(file).open()) {
            assertThat(count(rows)).isEqualTo(2);
            append(file, "5\n");
            assertThatThrownBy(rows::reset).hasMessageContaining("changed while it was in use");
        }
        append(file, "c,3");
        assertRows(Csv.read(file), "k,v\na,1\nb,25\nc,3\n");
    }

    @Test
    void aLongerFileWithOtherRowsIsAChange() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "k,v\na,1\n");

        try (Dstream rows = Csv.read(file).open()) {
            assertThat(count(rows)).isEqualTo(1);
            Files.writeString(file, "k,v\na,2\nb,3\n");
            assertThatThrownBy(rows::reset).hasMessageContaining("changed while it was in use");
        }
    }

    @Test
    void surveysAndLaterTriesSeeTheSameRows() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "id,k,v\n1,a,1\n1,b,2.5\n");
        Pipeline growing = Pipeline.from(Csv.read(file).sampleSize(6).blockSize(6))
                .then(input -> {
                    append(file, "1,c,text\n");
                    return Projection.unsegmenting(input);
                });

        DataFrame wide = growing.pivot(Pivot.of("k", "v")).memCopy();

        assertRows(wide, "id,a,b\n1,1.0,2.5\n");
    }

    @Test
    void aFileThatHasGrownIsNotReplacedByWhatWasReadOfIt() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "k,v\na,1\n");
        Pipeline growing = Pipeline.from(Csv.read(file)).filter((chunk, rows) -> append(file, "b,2\n"));

        assertThatThrownBy(() -> growing.into(CsvSink.to(file))).hasMessageContaining("would be lost");
        assertThat(file).hasContent("k,v\na,1\nb,2\n");
    }

    private static String lines(String text) {
        return text == null ? "" : text.replace(';', '\n');
    }

    private static long count(Dstream rows) {
        long count = 0;
        while (rows.next()) {
            count += rows.chunk().size();
        }
        return count;
    }

    private static void append(Path file, String text) {
        try {
            Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
