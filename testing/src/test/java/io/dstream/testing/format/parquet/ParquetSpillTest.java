package io.dstream.testing.format.parquet;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.internal.Stress;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sources.parquet.Parquet;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Dictionaries and pages that are larger than their share of the budget. */
class ParquetSpillTest {
    @TempDir
    Path folder;

    @Test
    void dictionariesOnDiskGiveTheSameValuesOfEveryType() {
        DataFrame table = ParquetTables.random(new Random(9), 3000);
        Path file = ParquetTables.write(table, Settings.defaults(), ParquetCodec.SNAPPY, folder.resolve("a.parquet"));
        Settings spilling = Stress.apply(ParquetTables.SMALL, Set.of(Stress.FORCED_SPILL));
        ParquetTables.assertIdentical(Pipeline.from(Parquet.read(file)).with(spilling), table);
    }

    @Test
    void dictionariesMayAddUpToMoreThanTheBudget() throws SQLException {
        Path file = folder.resolve("a.parquet");
        String columns = IntStream.range(0, 6)
                .mapToObj(column -> "repeat('x', 300) || (i * 7919 + " + column + ") % 10000 as c" + column)
                .collect(Collectors.joining(", "));
        try (ParquetOracle duckDb = new ParquetOracle()) {
            duckDb.write(
                    "select " + columns + " from range(20000) t(i)",
                    file,
                    ", dictionary_size_limit 100000, string_dictionary_page_size_limit 100000000");
        }
        String allRight = IntStream.range(0, 6)
                .mapToObj(column -> "cast(substr(c" + column + ", 301) as int64) = (cast(substr(c0, 301) as int64) + "
                        + column + ") % 10000")
                .collect(Collectors.joining(" and "));
        Pipeline right = ParquetTables.readSmall(file).filter(allRight);
        assertRows(
                right.aggregate("rows = count()", "kinds = count_distinct(substr(c0, 301))"),
                "rows,kinds\n20000,10000\n");
    }

    @Test
    void byteStreamSplitIsReadFromDisk() throws SQLException {
        Path file = folder.resolve("a.parquet");
        try (ParquetOracle duckDb = new ParquetOracle()) {
            duckDb.write(
                    "select i, if(i % 5 = 0, null, i / 4) as f from range(100000) t(i)", file, ", parquet_version v2");
        }
        assertRows(ParquetTables.readSmall(file).filter("f * 4 = i").aggregate("rows = count()"), "rows\n80000\n");
    }

    /** Returns a file whose one Snappy page of longs ends with a copy of one from so many bytes before. */
    private Path withReference(int literalBytes, int distance) throws IOException {
        long[] values =
                IntStream.range(0, literalBytes / Long.BYTES).asLongStream().toArray();
        int length = literalBytes + Long.BYTES;
        ByteBuffer page = ByteBuffer.allocate(literalBytes + 14).order(ByteOrder.LITTLE_ENDIAN);
        for (int shift = 0; shift < 28; shift += 7) {
            page.put((byte) ((length >> shift) | (shift < 21 ? 0x80 : 0)));
        }
        page.put((byte) (63 << 2)).putInt(literalBytes - 1);
        Arrays.stream(values).forEach(page::putLong);
        page.put((byte) ((7 << 2) | 3)).putInt(distance);

        int rows = values.length + 1;
        Path file = ParquetTables.write(
                Typed.column(Type.BOOL, true), Settings.defaults(), ParquetCodec.NONE, folder.resolve("a.parquet"));
        ParquetEdits.retype(file, new byte[Long.BYTES], leaf -> leaf.setType(org.apache.parquet.format.Type.INT64));
        ParquetEdits.editFooter(file, footer -> footer.row_groups.get(0).setNum_rows(rows));
        ParquetEdits.editChunks(
                file, chunk -> chunk.setCodec(CompressionCodec.SNAPPY).setNum_values(rows));
        return ParquetEdits.editPage(file, page.array(), length, header -> header.data_page_header.setNum_values(rows));
    }

    /** The smaller page is decompressed whole and the larger as a stream. */
    @ParameterizedTest
    @ValueSource(ints = {2 << 20, 9 << 20})
    void snappyMayReferFarBack(int pageBytes) throws IOException {
        int distance = 1 << 20;
        Pipeline last =
                ParquetTables.readSmall(withReference(pageBytes, distance)).tail(1);
        assertThat(Typed.valuesOf(last, "v")).containsExactly((long) (pageBytes - distance) / Long.BYTES);
    }

    @Test
    void aReferenceBeyondTheBudgetIsRefusedForWantOfMemory() throws IOException {
        assertThatThrownBy(
                        ParquetTables.readSmall(withReference(9 << 20, 9 << 20)).tail(1)::memCopy)
                .isInstanceOf(ResourceException.class)
                .hasMessageContainingAll("column \"v\"", "a page of 9 MiB", "-Xmx");
    }
}
