package io.dstream.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.DstreamException.Kind;
import io.dstream.PlanException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.partitioned.PartitionedSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsByNameTest {
    private static final DataFrame TABLE = DataFrame.builder()
            .add("k", new long[] {1, 2})
            .add("x", new double[] {0.5, 1.5})
            .build();

    @TempDir
    Path folder;

    private static String text(Source table) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        table.into(CsvSink.to(bytes, "bytes"));
        return bytes.toString(StandardCharsets.UTF_8);
    }

    private Path written(String name) {
        Path file = folder.resolve(name);
        TABLE.into(Formats.write(file));
        return file;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"a.txt; k,x", "a.TSV; k\tx", "a.psv; k|x", "a.ndjson; {\"k\":1", "a.pq; PAR1"})
    void extensionChoosesWhatIsWritten(String name, String start) throws IOException {
        assertThat(Files.readString(written(name), StandardCharsets.ISO_8859_1)).startsWith(start);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv.gz", "jsonl.zst", "parquet", "dstream", "bcols"})
    void filesGlobsAndPartitionsReadBack(String extension) {
        Path first = written("a1." + extension);
        written("a2." + extension);
        Path parts = folder.resolve("parts");
        TABLE.into(PartitionedSink.to(parts, List.of("k"), extension, Formats::write));

        assertThat(text(Formats.read(first))).isEqualTo("k,x\n1,0.5\n2,1.5\n");
        assertThat(text(Formats.read(folder + "/a?." + extension))).isEqualTo("k,x\n1,0.5\n2,1.5\n1,0.5\n2,1.5\n");
        assertThat(text(Formats.read(parts))).isEqualTo("k,x\n1,0.5\n2,1.5\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsonl", "parquet", "packed"})
    void optionsApplyToEveryFormat(String format) {
        Path file = folder.resolve("a.bin");
        TABLE.into(Formats.write(file, format));
        ReadOptions options = ReadOptions.defaults()
                .withFormat(format)
                .withSourceColumn("from")
                .withChunkSize(7);

        Source table = Formats.read(options, file.toString());

        assertThat(table.chunkSize()).isEqualTo(7);
        assertThat(text(table)).startsWith("k,x,from\n").endsWith(",1.5," + file + "\n");
    }

    @Test
    void runHearsOfWhatAGlobLeftOut() throws IOException {
        written("a.csv");
        Files.createDirectory(folder.resolve("b.csv"));
        Source table = Formats.read(folder + "/*.csv");
        List<String> notices = new ArrayList<>();

        Driver.run(Settings.defaults().withNotices(notices::add), table::draftSchema);

        assertThat(notices).singleElement().asString().contains("b.csv");
        assertThat(text(table)).isEqualTo("k,x\n1,0.5\n2,1.5\n");
    }

    @Test
    void refusalsNameJavasRemedies() {
        assertThatThrownBy(() -> Formats.read("a.ods")).hasMessageEndingWith("ReadOptions.withFormat(\"csv\").");
        assertThatThrownBy(() -> Formats.write(Path.of("a.html"))).hasMessageContaining("Formats.write(file, format)");
        assertThatThrownBy(() -> Formats.write(Path.of("a.parquet.gz"))).hasMessageContaining("already compressed");
        assertThatThrownBy(() -> Formats.write(Path.of("a"), "xml"))
                .hasMessageStartingWith("The format must be one of csv");
        assertThatThrownBy(() -> Formats.append(Path.of("a.parquet"))).hasMessageContaining("not to one parquet file");
        assertThatThrownBy(() -> Formats.read(
                        written("a.csv").toString(), written("a.jsonl").toString()))
                .isInstanceOfSatisfying(
                        PlanException.class,
                        failure -> assertThat(failure.kind()).isEqualTo(Kind.FILES_DIFFER));
    }
}
