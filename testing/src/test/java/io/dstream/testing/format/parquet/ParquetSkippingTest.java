package io.dstream.testing.format.parquet;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.Type;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sources.parquet.Parquet;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetSkippingTest {
    private static final int ROWS = 20_000;

    @TempDir
    Path folder;

    /** Writes several row groups. A column of noise fills them, whatever the other holds. */
    private Path write(Column column) {
        DataFrame table = DataFrame.builder()
                .add("v", column)
                .add("noise", new Random(1).longs(column.size()).toArray())
                .add("more", new Random(2).longs(column.size()).toArray())
                .build();
        return ParquetTables.write(table, ParquetTables.SMALL, ParquetCodec.NONE, folder.resolve("a.parquet"));
    }

    private static Column column(Type type, IntFunction<Object> value) {
        return Column.of(type, IntStream.range(0, ROWS).mapToObj(value).toArray());
    }

    private static void assertCount(Path file, String condition, long rows) {
        assertRows(Pipeline.from(Parquet.read(file)).filter(condition).count(), "rows\n" + rows + "\n");
    }

    private static void damageFirstPage(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[4] = 0;
        Files.write(file, bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"int32", "uint16", "uint64", "float32", "float64"})
    void groupsThatAFilterRulesOutAreNotRead(String type) throws IOException {
        Path file = write(column(Type.parse(type), row -> row));
        damageFirstPage(file);

        assertCount(file, "v >= 19990", 10);
        assertThatThrownBy(() -> assertCount(file, "v >= 19990 or v = 0", 11)).hasMessageContaining("damaged");
    }

    @Test
    void soAreThoseOfTextAndOfNulls() throws IOException {
        Path file = write(column(Type.STRING, row -> row < ROWS / 2 ? "a".repeat(70) : "é"));
        assertCount(file, "v = '" + "a".repeat(70) + "'", ROWS / 2);
        damageFirstPage(file);
        assertCount(file, "v > 'z'", ROWS / 2);

        damageFirstPage(write(column(Type.INT8, row -> row < ROWS - 3 ? null : 1)));
        assertCount(file, "v = 1", 3);
    }

    @Test
    void unusedColumnsAreNotRead() throws IOException {
        Path file = write(column(Type.INT64, row -> row));
        damageFirstPage(file);

        assertRows(Pipeline.from(Parquet.read(file)).select("noise").dropNA().count(), "rows\n20000\n");
    }

    @Test
    void nanIsAboveTheBoundsThatLeaveItOut() throws IOException {
        Path file = write(column(Type.FLOAT64, row -> row == 5 ? Double.NaN : 1.0));
        assertCount(file, "v > 2", 1);

        byte[] one = ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putDouble(1)
                .array();
        ParquetEdits.editChunks(
                file,
                chunk -> chunk.setStatistics(new Statistics().setMin_value(one).setMax_value(one)));
        assertCount(file, "v > 2", 1);
    }

    @Test
    void boundsInAnOldOrUnknownOrderAreIgnored() throws IOException {
        Path file = write(column(Type.STRING, row -> row % 2 == 0 ? "a" : "é"));
        byte[] wrong = {'a'};

        ParquetEdits.editChunks(
                file,
                chunk -> chunk.setStatistics(new Statistics().setMin(wrong).setMax(wrong)));
        assertCount(file, "v = 'é'", ROWS / 2);

        ParquetEdits.editChunks(
                file,
                chunk ->
                        chunk.setStatistics(new Statistics().setMin_value(wrong).setMax_value(wrong)));
        assertCount(file, "v = 'é'", 0);
        ParquetEdits.editFooter(file, FileMetaData::unsetColumn_orders);
        assertCount(file, "v = 'é'", ROWS / 2);
    }

    @Test
    void unsignedBoundsAreUnsigned() {
        Path file = write(column(Type.UINT32, row -> row % 2 == 0 ? 1L : 4_000_000_000L));

        assertCount(file, "v > 3000000000", ROWS / 2);
        assertCount(file, "v < 2", ROWS / 2);
    }

    @Test
    void duckDbLosesNoRowByOurStatistics() throws SQLException {
        DataFrame table = ParquetTables.random(new Random(7), 700);
        Path file = ParquetTables.write(table, ParquetTables.SMALL, ParquetCodec.ZSTD, folder.resolve("a.parquet"));
        try (ParquetOracle duckDb = new ParquetOracle()) {
            duckDb.execute("create table whole as from '" + file + "'");
            for (Field field : table.schema().fields()) {
                if (field.type().isNested()) {
                    continue;
                }
                for (String end : List.of("", "desc")) {
                    duckDb.execute("set variable bound = (select \"%s\" from whole order by 1 %s nulls last limit 1)"
                            .formatted(field.name(), end));
                    String count = "select count(*) from %s where \"" + field.name() + "\" = getvariable('bound')";
                    assertThat(duckDb.query(count.formatted("'" + file + "'")))
                            .as(field.name())
                            .isEqualTo(duckDb.query(count.formatted("whole")));
                }
            }
        }
    }
}
