package io.dstream.testing;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.DstreamException;
import io.dstream.FrameBuilder;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.parquet.Parquet;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.LogicalType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetDamageTest {
    private static final int ROUNDS = Integer.getInteger("dstream.fuzz.rounds", 300);

    @TempDir
    Path folder;

    private Path write(Source table, ParquetCodec codec) {
        return ParquetTables.write(table, Settings.defaults(), codec, folder.resolve("a.parquet"));
    }

    private Path numbers() {
        return write(Typed.column(Type.INT64, 1, 2, 3), ParquetCodec.NONE);
    }

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(ParquetTables.readSmall(file)::memCopy)
                .isInstanceOf(DstreamException.class)
                .hasMessageContainingAll(file.toString(), cause);
    }

    private static DataFrame sample() {
        Random random = new Random(5);
        FrameBuilder frame = DataFrame.builder();
        for (String type : List.of(
                "int64", "float64", "string", "bool", "decimal(30,2)", "list<record<a: string, b: list<int16>>>")) {
            frame.add(type, ParquetTables.column(Type.parse(type), 60, random));
        }
        return frame.build();
    }

    @ParameterizedTest
    @CsvSource({
        "'',it is empty",
        "'a,b',not a Parquet file",
        "PAR1,cut off",
        "PARE....PARE,encryption",
        "PAR1zzzzPAR1,footer"
    })
    void otherFilesAreNamedForWhatTheyAre(String text, String cause) throws IOException {
        assertRefused(Files.writeString(folder.resolve("a.parquet"), text), cause);
    }

    @Test
    void aFolderOrAMissingFileIsRefused() {
        assertRefused(folder, "folder");
        assertRefused(folder.resolve("none.parquet"), "no such file");
    }

    @Test
    void whatIsNotSupportedIsNamed() throws IOException {
        Path file = numbers();
        ParquetEdits.editChunks(file, chunk -> chunk.setCodec(CompressionCodec.LZO));
        assertRefused(file, "column \"v\": the codec LZO is not supported");

        ParquetEdits.editFooter(
                numbers(), footer -> footer.row_groups.get(0).columns.get(0).setFile_path("b.parquet"));
        assertRefused(file, "data in another file is not supported");

        ParquetEdits.editPage(
                numbers(),
                new byte[9],
                9,
                header -> header.data_page_header.setDefinition_level_encoding(Encoding.BIT_PACKED));
        assertRefused(file, "the encoding BIT_PACKED");
    }

    @Test
    void aColumnThatIsNotSupportedSpoilsNoOther() throws IOException {
        Path file = write(Csv.parse("a,b\nx,y\n"), ParquetCodec.ZSTD);
        ParquetEdits.editFooter(
                file, footer -> footer.schema.get(2).setLogicalType(LogicalType.DECIMAL(new DecimalType(0, 50))));

        assertRefused(file, "column \"b\": decimal(50,0) is not supported");
        assertRows(Pipeline.from(Parquet.read(file)).select("a"), "a\nx\n");
    }

    @Test
    void valuesThatAreNotOfTheirTypeAreRefused() throws IOException {
        Path file = write(Typed.column(Type.INT32, 1, 300), ParquetCodec.ZSTD);
        ParquetEdits.editFooter(file, footer -> footer.schema.get(1).setConverted_type(ConvertedType.UINT_8));
        assertRefused(file, "300 is out of range for a uint8");

        // Together the two are one valid character.
        write(Typed.column(Type.BINARY, new byte[] {(byte) 0xC3}, new byte[] {(byte) 0xA9}), ParquetCodec.ZSTD);
        ParquetEdits.editFooter(file, footer -> footer.schema.get(1).setConverted_type(ConvertedType.UTF8));
        assertRefused(file, "not valid UTF-8");
    }

    @Test
    void lengthsAreCheckedBeforeAllocating() throws IOException {
        byte[] hugeText = {2, 0, 0, 0, 4, 1, -1, -1, -1, 127};
        Path text = write(Typed.column(Type.STRING, "a", "b"), ParquetCodec.NONE);
        ParquetEdits.editPage(text, hugeText, hugeText.length, header -> {});
        assertRefused(text, "a page ends before its values do");

        Path file = write(Typed.column(Type.INT64, 1, 2, 3), ParquetCodec.ZSTD);
        assertRefused(
                ParquetEdits.editPage(file, new byte[20], Integer.MAX_VALUE, header -> {}), "cannot be decompressed");
        assertRefused(
                ParquetEdits.editFooter(
                        numbers(), footer -> footer.row_groups.get(0).setNum_rows(1L << 40)),
                "more or fewer rows");
    }

    @Test
    void aChangedBitInOurPagesIsFoundByItsChecksum() throws IOException {
        Path file = write(
                DataFrame.builder()
                        .add("v", new Random(1).longs(30_000).toArray())
                        .build(),
                ParquetCodec.NONE);
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);

        assertRefused(file, "checksum");
        assertThatThrownBy(Parquet.read(file)::memCopy).hasMessageContaining("checksum");
    }

    @Test
    void mutationsOfOurFilesGiveRowsOrAnErrorThatNamesTheFile() throws IOException {
        fuzz(write(sample(), ParquetCodec.SNAPPY));
    }

    /** DuckDB writes no checksums, so here the mutations reach the decoders. */
    @ParameterizedTest
    @CsvSource({"uncompressed,v1", "uncompressed,v2", "snappy,v2", "zstd,v1"})
    void soDoMutationsOfPagesWithoutChecksums(String codec, String version) throws IOException, SQLException {
        try (ParquetOracle duckDb = new ParquetOracle()) {
            String options = ", compression %s, parquet_version %s".formatted(codec, version);
            fuzz(duckDb.write(
                    "from '" + write(sample(), ParquetCodec.NONE) + "'", folder.resolve("b.parquet"), options));
        }
    }

    private static void fuzz(Path file) throws IOException {
        byte[] sound = Files.readAllBytes(file);
        Random random = new Random(sound.length);
        Settings oneThread = ParquetTables.SMALL.withThreads(1);
        int refusals = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Files.write(file, mutate(sound, random));
            try {
                Pipeline.from(Parquet.read(file)).with(oneThread).memCopy();
            } catch (DataException | ResourceException refusal) {
                assertThat(refusal).hasMessageStartingWith(file.toString());
                refusals++;
            }
        }
        assertThat(refusals).isGreaterThan(ROUNDS / 5);
    }

    private static byte[] mutate(byte[] sound, Random random) {
        byte[] bytes = sound.clone();
        for (int count = random.nextInt(3); count >= 0; count--) {
            int position = random.nextInt(bytes.length - 5);
            switch (random.nextInt(5)) {
                case 0 -> bytes[position] ^= (byte) (1 << random.nextInt(8));
                case 1 -> bytes[position] = (byte) random.nextInt(random.nextBoolean() ? 20 : 256);
                case 2 -> Arrays.fill(bytes, position, position + 1 + random.nextInt(4), (byte) -random.nextInt(2));
                case 3 -> System.arraycopy(new byte[] {-2, -1, -1, -1, 7}, 0, bytes, position, 5);
                default -> System.arraycopy(sound, random.nextInt(bytes.length - 5), bytes, position, 5);
            }
        }
        return bytes;
    }
}
