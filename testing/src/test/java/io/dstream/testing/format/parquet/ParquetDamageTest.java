package io.dstream.testing.format.parquet;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.DstreamException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.parquet.Parquet;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
}
