package io.dstream.testing.format.parquet;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.parquet.Parquet;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetFilesTest {
    @TempDir
    Path folder;

    private Path write(String name, String csv) {
        Path file = folder.resolve(name);
        Csv.parse(csv).into(ParquetSink.to(file));
        return file;
    }

    private List<Path> listing() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    @Test
    void filesAreOneStreamMatchedByName() {
        Path first = write("a.parquet", "n,t\n1,x\n2,y\n");
        Path second = write("b.parquet", "t,n\nz,3\n");
        Parquet both = Parquet.read(first, second).sourceColumn("file");

        assertRows(both, "n,t,file\n1,x,%s\n2,y,%s\n3,z,%s\n".formatted(first, first, second));
        try (Dstream cursor = both.open()) {
            assertThat(cursor.numObs()).isEqualTo(3);
        }
    }

    @Test
    void filesWhoseTypesHaveNothingInCommonAreRefused() {
        assertThatThrownBy(Parquet.read(write("a.parquet", "n,t\n1,x\n"), write("b.parquet", "t,n\ny,x\n"))::schema)
                .hasMessageContainingAll("b.parquet cannot be read together", "n: string, not n: int64");
    }

    @Test
    void aFileThatChangedIsAnError() {
        try (Dstream cursor = Parquet.read(write("a.parquet", "n\n1\n")).open()) {
            assertThat(cursor.next()).isTrue();
            write("a.parquet", "n\n2\n");

            assertThatThrownBy(cursor::reset).hasMessageContaining("changed while it was in use");
        }
    }

    @Test
    void noRowThatIsReadAfterAChangeIsHandedOn() throws IOException {
        Path file = folder.resolve("a.parquet");
        DataFrame.builder()
                .add("n", LongStream.range(0, 1_000_000).toArray())
                .build()
                .into(ParquetSink.to(file).codec(ParquetCodec.NONE));

        try (Dstream cursor = Pipeline.from(Parquet.read(file))
                .with(Settings.defaults().withThreads(1))
                .open()) {
            assertThat(cursor.next()).isTrue();
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));

            assertThatThrownBy(() -> {
                        while (cursor.next()) {
                            assertThat(cursor.get("n").asLongs().get(0)).isLessThan(100_000);
                        }
                    })
                    .hasMessageContaining("changed while it was in use");
        }
    }

    @Test
    void writingOntoTheInputIsSafe() {
        Path file = write("a.parquet", "n\n1\n2\n");
        Pipeline.from(Parquet.read(file)).filter("n > 1").into(ParquetSink.to(file));

        assertRows(Parquet.read(file), "n\n2\n");
    }

    @Test
    void aFailureLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = write("a.parquet", "n\n1\n300\n");
        Pipeline failing = Pipeline.from(Parquet.read(file)).filter("cast(n as uint8) > 0");

        assertThatThrownBy(() -> failing.into(ParquetSink.to(file))).hasMessageContaining("row 2");
        assertThat(listing()).containsExactly(file);
        assertRows(Parquet.read(file), "n\n1\n300\n");
    }

    @Test
    void aValueOrAListPastTheLimitIsRefusedByName() {
        Path file = folder.resolve("a.parquet");
        Typed.column(Type.STRING, "a", "b".repeat(9 << 20), "c").into(ParquetSink.to(file));

        assertThat(Parquet.read(file).getCol("v").asStrings().get(1)).hasSize(9 << 20);
        assertThatThrownBy(ParquetTables.readSmall(file)::memCopy)
                .isInstanceOf(ResourceException.class)
                .hasMessageContaining("column \"v\": a value of 9 MiB does not fit in memory");

        Typed.column(Type.listOf(Type.BOOL), Collections.nCopies(600_000, true)).into(ParquetSink.to(file));
        assertThatThrownBy(ParquetTables.readSmall(file)::memCopy).hasMessageContaining("column \"v\": a list of");
    }

    @ParameterizedTest
    @CsvSource({"uncompressed,v1", "snappy,v2", "gzip,v1", "zstd,v1", "zstd,v2", "lz4_raw,v1", "brotli,v1"})
    void pagesLargerThanTheBudgetAreStreamed(String codec, String version) throws SQLException {
        Path file = folder.resolve("a.parquet");
        try (ParquetOracle duckDb = new ParquetOracle()) {
            duckDb.write(
                    "select n, n / 2 as half, if(n % 7 = 0, null, repeat('x', 20) || n) as t from range(50000) r(n)",
                    file, ", compression %s, parquet_version %s".formatted(codec, version));
        }
        Pipeline checked = ParquetTables.readSmall(file)
                .mutate("is_wrong = half * 2 != n or (t is null) != (n % 7 = 0) or t != concat('" + "x".repeat(20)
                        + "', cast(n as string))")
                .aggregate("wrong = sum(is_wrong)", "total = sum(n)");

        assertRows(checked, "wrong,total\n0,1249975000\n");
    }
}
