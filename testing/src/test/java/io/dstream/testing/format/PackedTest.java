package io.dstream.testing.format;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.sinks.packed.PackedSink;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.packed.Packed;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.RandomTables;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackedTest {
    private static final double NAN = Double.NaN;
    private static final String TABLE = """
            id,amount,paid
            1,120.5,true
            2,,false
            6,-0.5,true
            """;
    private static final String READ_BACK = """
            id,amount,paid
            1.0,120.5,1.0
            2.0,,0.0
            6.0,-0.5,1.0
            """;

    @TempDir
    Path folder;

    private Path write(String name, Source table) {
        table.into(PackedSink.to(folder.resolve(name)));
        return folder.resolve(name);
    }

    private String description(String name) throws IOException {
        return Files.readString(folder.resolve(name + ".json")).replaceAll("\\s", "");
    }

    @EveryMode
    void fileIsNothingButRowMajorDoubles(Mode mode) throws IOException {
        Path file = write("m.packed", mode.csv(TABLE));

        ByteBuffer expected = ByteBuffer.allocate(72).order(ByteOrder.LITTLE_ENDIAN);
        expected.asDoubleBuffer().put(new double[] {1, 120.5, 1, 2, NAN, 0, 6, -0.5, 1});
        assertThat(file).hasBinaryContent(expected.array());
        assertThat(description("m.packed"))
                .contains("\"version\":1,\"rows\":3,\"columns\":3", "\"names\":[\"id\",\"amount\",\"paid\"]")
                .contains("\"min\":[1.0,-0.5,0.0],\"max\":[6.0,120.5,1.0],\"missing\":[0,1,0]");
        Source read =
                Pipeline.from(Packed.read(file).chunkSize(mode.chunkSize())).with(mode.settings());
        assertRows(read, READ_BACK);
        Contract.checkSource(read);
    }

    @Test
    void statisticsSurviveAnOffsetAndSayWhatIsUndefined() throws IOException {
        double[][] rows = {
            {1e15 + 1, NAN, 4, 1}, {1e15 + 3, NAN, NAN, Double.POSITIVE_INFINITY}, {1e15 + 5, NAN, NAN, 2}
        };
        write("m.packed", Packed.of(rows, "far", "none", "one", "infinite"));

        assertThat(description("m.packed"))
                .contains("\"mean\":[1.000000000000003E15,null,4.0,\"Infinity\"],\"sd\":[2.0,null,null,\"NaN\"]");
    }

    @Test
    void statisticsSpanTiles() throws IOException {
        double n = 100_001;
        write(
                "m.packed",
                DataFrame.builder()
                        .add("n", LongStream.range(0, (long) n).toArray())
                        .build());

        String[] parts = description("m.packed").split("[\\[\\]]", -1);
        assertThat(Double.parseDouble(parts[3])).isCloseTo((n - 1) / 2, within(1e-8));
        assertThat(Double.parseDouble(parts[5])).isCloseTo(Math.sqrt(n * (n + 1) / 12), within(1e-8));
    }

    @Test
    void opensVersionOne() {
        assertRows(Packed.read(Path.of("src/test/resources/version-1.packed")), READ_BACK);
    }

    @Test
    void arraysGoBothWays() {
        double[][] rows = {{1, 120.5, 1}, {2, NAN, 0}, {6, -0.5, 1}};
        double[] flat = {1, 120.5, 1, 2, NAN, 0, 6, -0.5, 1};

        assertThat(Arrays.deepEquals(PackedSink.toRows(Csv.parse(TABLE)), rows)).isTrue();
        assertThat(Arrays.equals(PackedSink.toFlat(Csv.parse(TABLE)), flat)).isTrue();
        for (Packed matrix :
                List.of(Packed.of(rows, "id", "amount", "paid"), Packed.of(flat, "id", "amount", "paid"))) {
            assertRows(matrix, READ_BACK);
            Contract.checkSource(matrix.chunkSize(2));
        }
        assertThatThrownBy(() -> Packed.of(new double[][] {{1}, {2, 3}}, "a")).hasMessageContaining("Row 2");
        assertThatThrownBy(() -> Packed.of(flat, "a", "b")).hasMessageContaining("9 values cannot have 2 columns");
        Source large = Pipeline.from(Packed.of(new double[300_000], "a"))
                .with(Settings.defaults().withMemory(1 << 20));
        assertThatThrownBy(() -> PackedSink.toFlat(large)).hasMessageContaining("memory budget");
    }

    @Test
    void randomTablesComeBack() {
        Random random = new Random(7);
        for (int rows : new int[] {0, 1, 100, 9000}) {
            DataFrame table = Pipeline.from(RandomTables.of(random, rows))
                    .select("n", "int8", "int16", "int32", "uint8", "uint16", "uint32", "float32", "float64", "bool")
                    .memCopy();
            DataFrame back = Packed.read(write("m.packed", table)).memCopy();

            for (String name : table.names()) {
                assertThat(Arrays.equals(
                                back.column(name).asDoubles().toArray(),
                                table.column(name).asDoubles().toArray()))
                        .as(name)
                        .isTrue();
            }
        }
    }

    @Test
    void refusalsNameTheColumnAndLeaveTheOldPair() {
        Path file = write("m.packed", Csv.parse(TABLE));

        assertThatThrownBy(() -> write("m.packed", Csv.parse("a,road\n1,x\n")))
                .hasMessageContaining("\"road\" is a string");
        assertThatThrownBy(() -> write(
                        "m.packed", Csv.parse("a,id\n1,9007199254740992\n2,9007199254740993\n9007199254740993,1\n")))
                .hasMessageContaining("row 2, column \"id\": a double cannot hold 9007199254740993");
        assertRows(Packed.read(file), READ_BACK);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("m.packed", "m.packed.json");
    }

    @Test
    void matrixIsAbsentIfItsDescriptionCannotBeWritten() throws IOException {
        Files.createDirectory(folder.resolve("m.packed.json"));

        assertThatThrownBy(() -> write("m.packed", Csv.parse(TABLE)))
                .hasMessageContaining("m.packed.json: it is a folder");
        assertThat(folder.toFile().list()).containsExactly("m.packed.json");
    }

    @Test
    void mismatchedPairIsCaught() throws IOException {
        Path file = write("m.packed", Csv.parse(TABLE));
        Path json = folder.resolve("m.packed.json");
        Packed matrix = Packed.read(file);

        Files.write(file, new byte[72]);
        assertThatThrownBy(matrix::memCopy).hasMessageContaining("checksum differs");
        Files.write(file, new byte[64]);
        assertThatThrownBy(matrix::schema).hasMessageContaining("64 bytes, but 3 rows of 3 columns take 72");
        Files.writeString(json, "{\"version\": 2}");
        assertThatThrownBy(matrix::schema).hasMessageContaining("version 2");
        Files.writeString(json, "{\"rows\": 4, \"columns\": 2, \"names\": [\"a\"]}");
        assertThatThrownBy(matrix::schema).hasMessageContaining("each of 2 columns a name");
        Files.delete(json);
        assertThatThrownBy(matrix::schema).hasMessageContaining("m.packed.json").hasMessageContaining("no such file");
    }

    @Test
    void resetNoticesAChangedFile() {
        try (Dstream rows = Packed.read(write("m.packed", Csv.parse(TABLE))).open()) {
            write("m.packed", Csv.parse("a\n1\n"));
            assertThatThrownBy(rows::reset).hasMessageContaining("changed");
        }
    }
}
