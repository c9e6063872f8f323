package io.dstream.testing.format;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.DstreamException;
import io.dstream.FrameBuilder;
import io.dstream.Type;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sources.bcols.Bcols;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.fixture.RandomTables;
import io.dstream.testing.fixture.SharedData;
import io.dstream.testing.fixture.Typed;
import io.dstream.testing.format.saved.SaveAndLoadTest;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BcolsTest {
    @TempDir
    Path folder;

    private Path table() {
        return folder.resolve("table");
    }

    private Bcols given(String dtypes, String... namesAndHex) throws IOException {
        Files.writeString(Files.createDirectories(table()).resolve("dtypes.json"), dtypes.replace('\'', '"'));
        for (int index = 0; index < namesAndHex.length; index += 2) {
            try (OutputStream out =
                    new GZIPOutputStream(Files.newOutputStream(table().resolve(namesAndHex[index] + ".bin.gz")))) {
                out.write(HexFormat.of().parseHex(namesAndHex[index + 1]));
            }
        }
        return Bcols.read(table());
    }

    @ParameterizedTest
    @ValueSource(strings = {".bin.gz", ".bin.sz"})
    void readsWhatGoWrote(String codec) throws IOException {
        Path data = SharedData.folder("bcols-from-go");
        Files.copy(data.resolve("dtypes.json"), folder.resolve("dtypes.json"));
        for (String name : List.of("float64", "uint16", "uint32", "uint64", "uint8", "uvarint")) {
            Files.copy(data.resolve(name + codec), folder.resolve(name + codec));
        }
        StringBuilder expected = new StringBuilder("float64,uint16,uint32,uint64,uint8,uvarint\n");
        for (int k = 0; k < 1000; k++) {
            int square = k * k;
            expected.append(square + ".0," + square % 65_536 + "," + square + "," + square + "," + square % 256 + ","
                    + square + "\n");
        }

        assertRows(Bcols.read(folder), expected.toString());
    }

    @Test
    void readsSignedValuesAndALastStringWithoutItsNewline() throws IOException {
        Bcols read = given(
                "{'v':'varint','s':'string','i':'int16'}",
                "v",
                "01ac02ffffffffffffffffff01",
                "s",
                "610a0ac3a9",
                "i",
                "ffff00010080");

        assertRows(read, "i,s,v\n-1,a,-1\n256,\"\",150\n-32768,é,-9223372036854775808\n");
    }

    @Test
    void writesLittleEndianValuesAndLines() throws IOException {
        DataFrame.builder()
                .add("i", new short[] {-2, 256})
                .add("f", Type.FLOAT32, 1.0, null)
                .add("s", new String[] {"é", ""})
                .build()
                .into(BcolsSink.to(table()));

        assertThat(table().resolve("dtypes.json")).hasContent("{\"i\":\"int16\",\"f\":\"float32\",\"s\":\"string\"}");
        assertThat(Stream.of("i", "f", "s").map(this::hexOf))
                .containsExactly("feff0001", "0000803fa207c07f", "c3a90a0a");
    }

    private String hexOf(String column) {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(table().resolve(column + ".bin.gz")))) {
            return HexFormat.of().formatHex(in.readAllBytes());
        } catch (IOException failure) {
            throw new AssertionError(failure);
        }
    }

    @ParameterizedTest
    @CsvSource({"0,false", "0,true", "3000,false", "3000,true"})
    void everyTypeThatItHoldsSurvives(int rows, boolean snappy) {
        Random random = new Random(rows);
        FrameBuilder builder = DataFrame.builder();
        Typed.all().stream()
                .filter(typed -> typed.type().isNumber())
                .sorted(Comparator.comparing(typed -> typed.type().toString()))
                .forEach(typed -> builder.add(
                        typed.type().toString(),
                        typed.type(),
                        random.ints(rows, 0, 3)
                                .mapToObj(typed.values("LMH")::get)
                                .toArray()));
        DataFrame frame = builder.add(
                        "words",
                        random.ints(rows, 0, 1000)
                                .mapToObj(n -> "é".repeat(n == 0 ? 20_000 : n % 30))
                                .toArray(String[]::new))
                .build();
        BcolsSink sink = BcolsSink.to(table());

        Pipeline.from(frame)
                .with(SaveAndLoadTest.SMALL_BLOCKS.withNotices(notice -> {}))
                .into(snappy ? sink.snappy() : sink);

        Pipeline read = Pipeline.from(Bcols.read(table())).with(SaveAndLoadTest.SMALL_BLOCKS.withMemory(4 << 20));
        assertThat(RandomTables.contents(read)).isEqualTo(RandomTables.contents(frame));
    }

    @Test
    void keepsTheContract() throws IOException {
        Contract.checkSource(given("{'a':'uint8','b':'string'}", "a", "010203", "b", "610a620a630a")
                .chunkSize(2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'a':'uint8','b':'uint8'}    | 010203                 | b.bin.gz ends after 2 rows
            {'a':'uint16'}               | 010203                 | a.bin.gz ends in the middle
            {'a':'uvarint'}              | 0180                   | a.bin.gz ends in the middle
            {'a':'uvarint'}              | 00ffffffffffffffffff02 | row 2: the uvarint has more than 64 bits
            {'a':'string'}               | 610aff0a               | row 2: the string is not valid UTF-8
            {'a':'time.Time'}            | 00                     | time.Time
            {'../a':'uint8'}             | 00                     | no file name
            {'c':'uint8'}                | 00                     | c.bin.gz: no such file
            {'a':'uint8','a':'int8'}     | 00                     | dtypes.json must be
            {'a':'uint8'                 | 00                     | dtypes.json must be
            """)
    void malformedFolderIsAnError(String dtypes, String hex, String message) throws IOException {
        Pipeline count = Pipeline.from(given(dtypes, "a", hex, "b", "0102")).count();

        assertThatThrownBy(count::memCopy).isInstanceOf(DstreamException.class).hasMessageContaining(message);
    }

    @Test
    void includeLeavesOtherFilesUnopened() throws IOException {
        assertRows(given("{'a':'uint8','t':'time.Time'}", "a", "07").include("a"), "a\n7\n");
    }

    @Test
    void fileThatChangesBetweenPassesIsAnError() throws IOException {
        try (Dstream rows = given("{'a':'uint8'}", "a", "01").open()) {
            given("{'a':'uint8'}", "a", "0102030405");

            assertThatThrownBy(rows::reset).hasMessageContaining("a.bin.gz changed");
        }
    }

    @Test
    void whatItCannotHoldIsRefusedAndLeavesNothing() {
        Map<String, String> messages = Map.of(
                "a,b\n1,2\n3,\n,4\n", "row 2, column \"b\"",
                "s\nx\n\"y\nz\"\n", "row 2, column \"s\"",
                "s\n\"y\r\"\n", "line break",
                "../a\n1\n", "\"../a\" cannot be the name of a file",
                "d\n2026-01-01\n", "column \"d\", which is a date");

        messages.forEach(
                (csv, message) -> assertThatThrownBy(() -> Csv.parse(csv).into(BcolsSink.to(table())))
                        .hasMessageContaining(message));

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void replacesATableButNeverOtherFiles() throws IOException {
        Pipeline.from(given("{'a':'uint8'}", "a", "07")).rename("a", "b").into(BcolsSink.to(table()));
        assertThat(table().toFile().list()).containsExactlyInAnyOrder("dtypes.json", "b.bin.gz");
        Files.writeString(table().resolve("notes.txt"), "mine");

        assertThatThrownBy(() -> Csv.parse("c\n1\n").into(BcolsSink.to(table())))
                .hasMessageContaining("\"notes.txt\"");

        assertRows(Bcols.read(table()), "b\n7\n");
        assertThat(table().resolve("notes.txt")).hasContent("mine");
        assertThat(folder.toFile().list()).containsExactly("table");
    }

    /** The frames claim 16 MiB as stored, and 1 GiB and 4 GiB when expanded. */
    @ParameterizedTest
    @CsvSource({"00ffffff00000000", "00090000000000008080808004", "0009000000000000ffffffff0f"})
    void lengthsOfSnappyFramesAreCheckedBeforeAllocating(String frame) throws IOException {
        Files.writeString(folder.resolve("dtypes.json"), "{\"v\": \"uint8\"}");
        Files.write(folder.resolve("v.bin.sz"), HexFormat.of().parseHex("ff060000734e61507059" + frame));

        assertThatThrownBy(Bcols.read(folder)::memCopy).hasMessageContainingAll("v.bin.sz", "damaged");
    }
}
