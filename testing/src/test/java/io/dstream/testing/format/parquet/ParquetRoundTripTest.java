package io.dstream.testing.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sources.parquet.Parquet;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetRoundTripTest {
    @TempDir
    Path folder;

    private Path write(Source table) {
        return ParquetTables.write(table, ParquetTables.SMALL, ParquetCodec.ZSTD, folder.resolve("a.parquet"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", "M", "LMH", "H-LM-HHHHLL"})
    void everyTypeComesBackAtItsLimits(String pattern) {
        DataFrame table = Typed.everyType(pattern);

        ParquetTables.assertIdentical(Parquet.read(write(table)), table);
    }

    @ParameterizedTest
    @CsvSource({"1,ZSTD", "2,SNAPPY", "3,GZIP", "4,LZ4", "5,NONE"})
    void randomTablesComeBackUnderAnyBudgets(int seed, ParquetCodec codec) {
        DataFrame table = ParquetTables.random(new Random(seed), 300 * seed);
        Settings settings = ParquetTables.SMALL.withMemory(1L << (19 + seed));
        Path file = ParquetTables.write(table, settings, codec, folder.resolve("a.parquet"));

        ParquetTables.assertIdentical(Parquet.read(file), table);
        ParquetTables.assertIdentical(ParquetTables.readSmall(file), table);
    }

    @Test
    void longChunksAndShortOnesKeepTheirOrder() throws IOException {
        Random random = new Random(1);
        DataFrame table = DataFrame.builder()
                .add("n", LongStream.range(0, 90_000).toArray())
                .add("tags", ParquetTables.column(Type.listOf(Type.INT64), 90_000, random))
                .build();
        Path whole = ParquetTables.write(table, Settings.defaults(), ParquetCodec.NONE, folder.resolve("b.parquet"));
        String uneven = "n >= 32768 and n < 65536 or n % 16 = 0";
        Path file = folder.resolve("a.parquet");
        Pipeline.from(Parquet.read(whole)).filter(uneven).into(ParquetSink.to(file));

        ParquetTables.assertIdentical(Parquet.read(file), Pipeline.from(table).filter(uneven));
        assertThat(ParquetEdits.rowsOfPages(file)).containsExactly(32_000, 4345);
    }

    @Test
    void pagesOfEvenlySpacedTimesCompressWell() throws IOException {
        long[] micros = LongStream.range(0, 100_000)
                .map(second -> (1_767_225_600 + second) * 1_000_000)
                .toArray();
        DataFrame table = DataFrame.builder().add("time", micros).build();
        Path file = ParquetTables.write(table, Settings.defaults(), ParquetCodec.ZSTD, folder.resolve("a.parquet"));

        assertThat(Files.size(file)).isLessThan(4L * micros.length);
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 22, 28})
    void bytesOfAFileDependOnNeitherChunksNorThreads(int memoryBits) throws IOException {
        Random random = new Random(memoryBits);
        DataFrame table = DataFrame.builder()
                .add("few", random.longs(40_000, 0, 500).toArray())
                .add("text", ParquetTables.column(Type.STRING, 40_000, random))
                .add("tags", ParquetTables.column(Type.listOf(Type.INT64), 40_000, random))
                .build();
        Settings settings = Settings.defaults().withMemory(1L << memoryBits);
        Path whole = ParquetTables.write(table, settings.withThreads(1), ParquetCodec.NONE, folder.resolve("b"));

        for (int rows : new int[] {3, 1000, 20_001}) {
            Path cut = ParquetTables.write(
                    table.chunkSize(rows), settings.withThreads(7), ParquetCodec.NONE, folder.resolve("a"));
            assertThat(Files.mismatch(cut, whole)).isEqualTo(-1);
        }
    }

    @Test
    void bytesOfAShortPageDoNotDependOnNullsElsewhereInItsChunk() {
        Long[] numbers = LongStream.range(0, 32_003).boxed().toArray(Long[]::new);
        numbers[0] = null;
        DataFrame table = DataFrame.builder()
                .add("number", Column.of(Type.INT64, (Object[]) numbers))
                .build();

        // A filter leaves a mask of nulls only on the chunks that have one.
        assertSameBytes(
                Pipeline.from(table.chunkSize(40_000)).filter("number is null or number != 5"),
                Pipeline.from(table.chunkSize(1000)).filter("number is null or number != 5"),
                Settings.defaults());
    }

    @Test
    void bytesOfAFileDoNotDependOnTheTextThatLiesUnderNulls() {
        Object[] texts = new Random(1).ints(5000, 1, 300).mapToObj("x"::repeat).toArray();
        DataFrame table =
                DataFrame.builder().add("text", Column.of(Type.STRING, texts)).build();

        // Where there is no neighbour, the null has the text of some row of its chunk.
        assertSameBytes(
                Pipeline.from(table.chunkSize(5000)).sizeChunk(2).window("before = lag(text)", "after = lead(text)"),
                Pipeline.from(table.chunkSize(70)).sizeChunk(2).window("before = lag(text)", "after = lead(text)"),
                Settings.defaults().withMemory(1 << 22));
    }

    private void assertSameBytes(Source one, Source other, Settings settings) {
        assertThat(ParquetTables.write(one, settings, ParquetCodec.NONE, folder.resolve("one")))
                .hasSameBinaryContentAs(
                        ParquetTables.write(other, settings, ParquetCodec.NONE, folder.resolve("other")));
    }

    @Test
    void aDictionaryThatKeepsFailingIsTriedAgainLater() throws IOException {
        long[] values = new Random(1).longs(200_000).toArray();
        Arrays.setAll(values, row -> row < 60_000 ? values[row] : values[row] & 0x0101_0101L);
        DataFrame table = DataFrame.builder()
                .add("v", values)
                .add("noise", new Random(2).longs(values.length).toArray())
                .build();
        Path file = write(table);
        List<Boolean> hasDictionary = new ArrayList<>();
        ParquetEdits.editFooter(
                file,
                footer -> footer.row_groups.forEach(group ->
                        hasDictionary.add(group.columns.get(0).meta_data.isSetDictionary_page_offset())));

        assertThat(hasDictionary).startsWith(false, false, false).endsWith(true);
        ParquetTables.assertIdentical(Parquet.read(file), table);
    }

    @Test
    void keepsTheContractOverSeveralPieces() {
        String[] texts = new String[16];
        Arrays.setAll(texts, row -> "x".repeat(10_000) + row);
        Path file = write(DataFrame.builder().add("t", texts).build());

        Contract.checkSource(Parquet.read(file).chunkSize(5));
        Contract.checkSource(ParquetTables.readSmall(file));
    }

    @EveryMode
    void keepsTheContract(Mode mode) {
        Path file = write(DataFrame.builder()
                .add("n", LongStream.range(0, 23).toArray())
                .add("tags", ParquetTables.column(Type.listOf(Type.STRING), 23, new Random(1)))
                .build());
        Parquet source = Parquet.read(file, file).sourceColumn("file").chunkSize(mode.chunkSize());

        Contract.checkSource(Pipeline.from(source).with(mode.settings()).filter("n != 3"));
    }
}
