package io.dstream.testing.format.parquet;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sources.parquet.Parquet;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.util.Arrays;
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
