package io.dstream.testing.format.parquet;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sources.parquet.Parquet;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Types and layouts that we read and do not write. */
class ParquetTypesTest {
    @TempDir
    Path folder;

    private Path write(Source table) {
        return ParquetTables.write(table, Settings.defaults(), ParquetCodec.NONE, folder.resolve("a.parquet"));
    }

    /** Writes a required column of any type, given its plain page. */
    private Path retyped(int count, ByteBuffer values, Consumer<SchemaElement> edit) throws IOException {
        Path file = write(DataFrame.builder()
                .add("v", LongStream.range(0, count).toArray())
                .build());
        byte[] page = new byte[values.capacity()];
        values.get(0, page);
        return ParquetEdits.retype(file, page, edit);
    }

    private static ByteBuffer bytes(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private Path int96(long nanos, int julianDay) throws IOException {
        ByteBuffer values =
                bytes(24).putLong(0).putInt(2_440_588).putLong(nanos).putInt(julianDay);
        return retyped(2, values, leaf -> leaf.setType(org.apache.parquet.format.Type.INT96));
    }

    @Test
    void int96HasTheUnitThatItsValuesNeed() throws IOException {
        assertRows(Parquet.read(int96(1000, 5_373_484)), "v\n1970-01-01T00:00:00\n9999-12-31T00:00:00.000001\n");
        assertRows(Parquet.read(int96(1, 2_440_587)), "v\n1970-01-01T00:00:00\n1969-12-31T00:00:00.000000001\n");
        assertRows(Parquet.read(int96(1, 5_373_484)), "v\n1970-01-01T00:00:00\n9999-12-31T00:00:00.000000001\n");
    }

    @Test
    void halfFloatsWiden() throws IOException {
        ByteBuffer values = bytes(10);
        IntStream.of(0x3C00, 0xC100, 0x7BFF, 0x7C00, 0x0001).forEach(bits -> values.putShort((short) bits));
        Path file = retyped(
                5,
                values,
                leaf -> leaf.setType(org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY)
                        .setType_length(2)
                        .setLogicalType(LogicalType.FLOAT16(new Float16Type())));

        assertThat(Parquet.read(file).getCol("v").asDoubles().toArray())
                .containsExactly(1, -2.5, 65_504, Double.POSITIVE_INFINITY, 0x1p-24);
    }

    @Test
    void duckDbsOwnTypesHaveTheNearestOfOurs() throws SQLException {
        Path file = folder.resolve("a.parquet");
        try (ParquetOracle duckDb = new ParquetOracle()) {
            duckDb.write("""
                    select '00112233-4455-6677-8899-aabbccddeeff'::uuid as id, interval '1 day 1.5 seconds' as span,
                        timestamp_ms '2026-01-02 03:04:05.678' as ms, 'b'::enum('a', 'b') as choice, map {1: 2} as pairs,
                        interval '1 month' as months""", file, "");
        }
        Pipeline table = Pipeline.from(Parquet.read(file));

        assertRows(table.drop("months"), """
                id,span,ms,choice,pairs
                00112233-4455-6677-8899-aabbccddeeff,PT24H1.5S,2026-01-02T03:04:05.678,b,"[{""key"":1,""value"":2}]"
                """);
        assertThatThrownBy(table::memCopy).hasMessageContaining("column \"months\": an interval counts months");
    }

    @ParameterizedTest
    @CsvSource({"array,true", "v_tuple,true", "bag,false"})
    void theNameOfARepeatedGroupTellsWhetherItIsTheElement(String name, boolean isRecord) throws IOException {
        Path file = write(Typed.column(Type.listOf(Type.INT64), List.of(1, 2)));
        ParquetEdits.editFooter(file, footer -> footer.schema.get(2).setName(name));

        assertThat(Parquet.read(file).getCol("v").text(0))
                .isEqualTo(isRecord ? "[{\"element\":1},{\"element\":2}]" : "[1,2]");
    }

    @Test
    void aRepeatedGroupWithNoAnnotationIsAList() throws IOException {
        Path file = write(Typed.column(Type.listOf(Type.INT64), List.of(1), List.of(), null));
        ParquetEdits.editFooter(
                file, footer -> footer.schema.get(1).setConverted_type(null).unsetLogicalType());

        assertRows(Parquet.read(file), "v\n\"{\"\"list\"\":[{\"\"element\"\":1}]}\"\n\"{\"\"list\"\":[]}\"\n\n");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theOldLz4IsReadWithAndWithoutHadoopsLengths(boolean isFramed) throws IOException {
        Path file = retyped(2, bytes(16), leaf -> {});
        ParquetEdits.editChunks(file, chunk -> chunk.setCodec(CompressionCodec.LZ4));
        ByteBuffer page = isFramed ? ByteBuffer.allocate(26).putInt(16).putInt(18) : ByteBuffer.allocate(18);
        // A block of sixteen literal bytes.
        page.put((byte) 0xF0)
                .put((byte) 1)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(7)
                .putLong(-8);

        assertRows(Parquet.read(ParquetEdits.editPage(file, page.array(), 16, header -> {})), "v\n7\n-8\n");
    }

    @Test
    void theDeepestTypeComesBack() {
        Type type = Type.DURATION;
        Object value = Duration.ofSeconds(1);
        for (int depth = 0; depth < Type.MAX_DEPTH; depth++) {
            type = Type.listOf(type);
            value = Arrays.asList(value, null);
        }
        DataFrame table = Typed.column(type, value, List.of());

        ParquetTables.assertIdentical(Parquet.read(write(table)), table);
    }
}
