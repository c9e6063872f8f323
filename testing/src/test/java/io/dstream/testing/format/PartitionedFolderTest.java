package io.dstream.testing.format;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.partitioned.PartitionedSink;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.partitioned.Partitioned;
import io.dstream.sources.partitioned.internal.HiveNames;
import io.dstream.sources.saved.Load;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.RandomTables;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionedFolderTest {
    private static final String TABLE = "year,v,k\n2021,1,b\n2020,2.5,\n2021,3,a\n2021,4,b\n";

    @TempDir
    Path root;

    private Path out;

    @BeforeEach
    void nameTheFolder() {
        out = root.resolve("out");
    }

    private Sink csv(String... keys) {
        return PartitionedSink.to(out, List.of(keys), "csv", CsvSink::to).overwrite();
    }

    private Sink saved(String... keys) {
        return PartitionedSink.to(out, List.of(keys), "dstream", Save::to).overwrite();
    }

    private List<String> files() {
        return Partitioned.files(out).stream()
                .map(file -> out.relativize(file).toString())
                .toList();
    }

    private void put(String name, String text) throws IOException {
        Files.createDirectories(out.resolve(name).getParent());
        Files.writeString(out.resolve(name), text);
    }

    @Test
    void folderWithANoteOfVersionOneKeepsItsTypesAndTakesMoreRows() throws IOException {
        FileUtils.copyDirectory(Path.of("src/test/resources/version-1-folder").toFile(), out.toFile());
        DataFrame saved = Pipeline.from(Partitioned.readCsv(out)).memCopy();

        assertThat(saved.schema().field("n").type()).isEqualTo(Type.INT16);
        assertRows(saved, """
                shop,n,amount,code,day
                "",7,2.0,02,2026-01-02
                ,7,3.0,01,2026-01-03
                a/b,7,1.5,01,2026-01-02
                """);

        Pipeline.from(saved)
                .into(PartitionedSink.to(out, List.of("shop", "n"), "csv", CsvSink::to)
                        .append());
        assertRows(
                Pipeline.from(Partitioned.readCsv(out)).sort("amount").select("shop", "amount"),
                "shop,amount\na/b,1.5\na/b,1.5\n\"\",2.0\n\"\",2.0\n,3.0\n,3.0\n");
    }

    @Test
    void valueThatAFileCannotHoldIsPlacedInItsPartition() {
        Sink bcols = PartitionedSink.to(out, List.of("k"), "bcols", BcolsSink::to);

        assertThatThrownBy(() -> Pipeline.from(Csv.parse("k,v\na,1\nb,\n")).into(bcols))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("In the partition \"k=b\", row 1, column \"v\"");
    }

    @EveryMode
    void tableComesBackWithItsColumnsInOrder(Mode mode) {
        for (boolean isText : List.of(true, false)) {
            mode.csv(TABLE).segment("k").into(isText ? csv("year,k") : saved("year", "k"));
            Partitioned folder = isText ? Partitioned.readCsv(out) : Partitioned.read(out, Load::from);
            Pipeline back = Pipeline.from(folder.chunkSize(mode.chunkSize())).with(mode.settings());

            assertRows(back, "year,v,k\n2020,2.5,\n2021,3.0,a\n2021,1.0,b\n2021,4.0,b\n");
            assertRows(back.filter("k = 'b' and v > 1").select("v"), "v\n4.0\n");
            assertRows(back.filter("year = 1"), "year,v,k\n");
            Contract.checkSource(back);
        }
    }

    @Test
    void keysOfEveryTypeComeBack() {
        for (Typed typed : Typed.all()) {
            DataFrame frame = DataFrame.builder()
                    .add("k", typed.type(), typed.low(), typed.middle(), typed.high(), null)
                    .add("n", new long[] {1, 2, 3, 4})
                    .build();

            frame.into(saved("k"));

            assertThat(RandomTables.contents(
                            Pipeline.from(Partitioned.read(out, Load::from)).sort("n")))
                    .isEqualTo(RandomTables.contents(frame));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k    | ../../up                   | k=..%2F..%2Fup
            k    |                            | k=__HIVE_DEFAULT_PARTITION__
            k    | __HIVE_DEFAULT_PARTITION__ | k=%5F_HIVE_DEFAULT_PARTITION__
            k    | ''                         | k=__EMPTY_STRING__
            k    | __EMPTY_STRING__           | k=%5F_EMPTY_STRING__
            k    | NULL                       | k=%4EULL
            k    | 007                        | k=007
            k    | a b=100%:*                 | k=a b%3D100%25%3A%2A
            ../k | x                          | %2E.%2Fk=x
            _k   | x                          | %5Fk=x
            """)
    void namesAreEscapedAndReadBack(String column, String value, String name) {
        DataFrame frame = DataFrame.builder()
                .add(column, Type.STRING, value)
                .add("n", new long[] {1})
                .build();

        frame.into(csv(column));

        assertThat(files()).containsExactly(name + "/part-0.csv");
        assertSameRows(Partitioned.readCsv(out), frame);
    }

    @Test
    void spelledOutNamesDifferInMoreThanCase() throws IOException {
        assertThat(HiveNames.spelledOut("k", "é")).isNotEqualToIgnoringCase(HiveNames.spelledOut("k", "É"));

        put(HiveNames.spelledOut("ké", "Aé") + "/a.csv", "v\n1\n");

        assertRows(Partitioned.readCsv(out), "v,ké\n1,Aé\n");
    }

    @Test
    void failureLeavesTheOldFolder() {
        Csv.parse(TABLE).into(csv("year"));

        assertThatThrownBy(
                        () -> Csv.parse("k,v\na,1\n" + "x".repeat(254) + ",2\n").into(csv("k")))
                .hasMessageContaining("256 bytes");

        assertThat(files()).containsExactly("year=2020/part-0.csv", "year=2021/part-0.csv");
        assertThat(root.toFile().list()).containsExactly("out");
    }

    @Test
    void otherPeoplesFilesAreNeverReplaced() throws IOException {
        put("year=2020/part-0.csv", "theirs");
        assertThatThrownBy(() -> Csv.parse(TABLE).into(csv("year"))).hasMessageContaining("did not write");

        out = root.resolve("ours");
        Csv.parse(TABLE).into(csv("year"));
        put("year=2020/.notes", "theirs");
        assertThatThrownBy(() -> Csv.parse(TABLE).into(csv("year"))).hasMessageContaining("since dstream wrote it");
    }

    @Test
    void noRowsStillGiveTheColumns() {
        Pipeline.from(Csv.parse(TABLE)).filter("v < 0").into(csv("k"));

        assertThat(Partitioned.readCsv(out).schema()).isEqualTo(Csv.parse(TABLE).schema());
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "dstream"})
    void folderThatAFilterRulesOutIsNotOpened(String format) throws IOException {
        boolean isText = format.equals("csv");
        Csv.parse(TABLE).into(isText ? csv("year") : saved("year"));
        put("year=2021/part-0." + format, "v,k\n\"damaged");
        Pipeline back = Pipeline.from(isText ? Partitioned.readCsv(out) : Partitioned.read(out, Load::from));

        assertRows(back.filter("year < 2021"), "year,v,k\n2020,2.5,\n");
        assertThatThrownBy(back::memCopy).hasMessageContaining("year=2021");
    }

    @EveryMode
    void typesOfOthersTextFitAllFiles(Mode mode) throws IOException {
        put("month=01/n=NULL/a.csv", "v\n1\n");
        put("month=02/n=2/a.csv", "v\n" + "1\n".repeat(20) + "2.5\n");
        put("_SUCCESS", "");
        Source folder = Partitioned.readText(
                out, (files, known, name) -> Csv.read(files).sampleSize(8).sourceColumn(name));

        assertRows(Pipeline.from(folder).with(mode.settings()).filter("month = '01'"), "v,month,n\n1.0,01,\n");
    }

    @Test
    void readsWhatDuckDbWroteAndDuckDbReadsOurs() throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duck.createStatement()) {
            sql.execute("create table t as from (values (1, 'é/ x', date '2020-01-02', timestamp '2020-01-01 03:00'),"
                    + " (2, null, null, null)) rows(v, k, day, t)");
            sql.execute("copy t to '" + out + "' (format csv, partition_by (k, day, t))");
            DataFrame read = Pipeline.from(Partitioned.readCsv(out)).sort("v").memCopy();
            assertRows(read, "v,k,day,t\n1,é/ x,2020-01-02,2020-01-01T03:00:00\n2,,,\n");

            out = root.resolve("ours");
            read.into(csv("k", "day", "t"));
            try (ResultSet missing = sql.executeQuery(
                    "from t except select v, k, day::date, t::timestamp from read_csv('" + out + "/**/*.csv')")) {
                assertThat(missing.next()).isFalse();
            }
        }
    }

    @Test
    void filesThatDisagreeAreRefused() throws IOException {
        Files.createDirectories(out.resolve("k=1"));
        Csv.parse("v\n1\n").into(Save.to(out.resolve("k=1/a.dstream")));
        Csv.parse("v\nx\n").into(Save.to(out.resolve("k=1/b.dstream")));
        Source folder = Partitioned.read(out, Load::from);
        assertThatThrownBy(folder::memCopy).hasMessageContainingAll("b.dstream", "v: int64");

        put("stray.dstream", "");
        assertThatThrownBy(folder::memCopy).hasMessageContainingAll("stray.dstream", "same columns");
    }

    @ParameterizedTest
    @CsvSource({
        "1, 2, int64",
        "1.5, 2, float64",
        "1.1, 1.10, string",
        "True, false, bool",
        "1.5, 9007199254740993, string"
    })
    void keysOfOthersGetATypeThatChangesNoValue(String one, String other, String type) throws IOException {
        put("k=" + one + "/a.csv", "v\n1\n");
        put("k=" + other + "/a.csv", "v\n1\n");

        assertThat(Partitioned.readCsv(out).schema().field("k").type()).hasToString(type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv.bak", "a.csv~", "README", "Thumbs.db"})
    void strayFileIsNotTakenForRows(String stray) throws IOException {
        put("k=1/a.csv", "v\n1\n");
        put("k=1/" + stray, "v\n1\n");

        assertThatThrownBy(Partitioned.readCsv(out)::memCopy).hasMessageContainingAll(stray, "one format");
    }

    @Test
    void eachOfManyFilesGetsOneSourceWhichFindsItsTypesOnce() throws IOException {
        for (int key = 0; key < 300; key++) {
            put("k=" + key + "/a.csv", "v\n1\n");
        }
        List<Path> opened = new ArrayList<>();
        Source folder = Partitioned.read(out, file -> {
            opened.add(file);
            return Csv.read(file);
        });

        assertThat(folder.memCopy().numObs()).isEqualTo(300);
        assertThat(opened).isEqualTo(Partitioned.files(out));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void folderNameThatIsNotUtf8IsRefused() throws IOException {
        Path folder = Files.createDirectories(Path.of(URI.create(out.toUri() + "/k=caf%E9")));
        Files.writeString(folder.resolve("a.csv"), "v\n1\n");

        assertThatThrownBy(Partitioned.readCsv(out)::memCopy).hasMessageContaining("not UTF-8");
    }
}
