package io.dstream.testing.format.parquet;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sources.parquet.Parquet;
import io.dstream.testing.fixture.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetAgainstDuckDbTest {
    private static ParquetOracle duckDb;

    @TempDir
    Path folder;

    @BeforeAll
    static void connect() throws SQLException {
        duckDb = new ParquetOracle();
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duckDb.close();
    }

    @Test
    void filesOfOtherWritersHoldWhatDuckDbFinds() throws IOException, SQLException {
        try (Stream<Path> listed = Files.list(SharedData.folder("parquet-testing"))) {
            List<Path> files =
                    listed.filter(file -> file.toString().endsWith(".parquet")).toList();
            assertThat(files).hasSizeGreaterThan(20);
            for (Path file : files) {
                duckDb.assertHolds(file, Parquet.read(file));
                ParquetTables.assertIdentical(ParquetTables.readSmall(file), Parquet.read(file));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"delta_byte_array", "delta_encoding_optional_column"})
    void filesOfOtherWritersHoldWhatTheirAuthorsSay(String name) throws IOException {
        Path shared = SharedData.folder("parquet-testing");
        Source table = Parquet.read(shared.resolve(name + ".parquet"));
        String expected = Files.readString(shared.resolve(name + "_expect.csv"));

        // The names are spelt differently in the two files.
        assertRows(table, String.join(",", table.schema().names()) + expected.substring(expected.indexOf('\n')));
    }

    @ParameterizedTest
    @EnumSource(ParquetCodec.class)
    void duckDbReadsOurs(ParquetCodec codec) throws SQLException {
        Random random = new Random(codec.name().hashCode());
        for (Settings settings :
                List.of(ParquetTables.SMALL, Settings.defaults().withMemory(8 << 20))) {
            DataFrame table = ParquetTables.random(random, random.nextInt(1500));

            duckDb.assertHolds(ParquetTables.write(table, settings, codec, folder.resolve("a.parquet")), table);
        }
    }

    @ParameterizedTest
    @CsvSource({"uncompressed,v2", "snappy,v1", "snappy,v2", "gzip,v1", "zstd,v2", "lz4_raw,v1", "brotli,v2"})
    void weReadDuckDbs(String codec, String version) throws SQLException {
        DataFrame table = ParquetTables.random(new Random((codec + version).hashCode()), 2500);
        Path ours = ParquetTables.write(table, Settings.defaults(), ParquetCodec.NONE, folder.resolve("a.parquet"));
        String options = ", row_group_size 2048, compression %s, parquet_version %s".formatted(codec, version);
        Path theirs = duckDb.write("from '" + ours + "'", folder.resolve("b.parquet"), options);

        duckDb.assertHolds(theirs, Parquet.read(theirs));
        ParquetTables.assertIdentical(ParquetTables.readSmall(theirs), Parquet.read(theirs));
    }
}
