package io.dstream.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import io.dstream.cli.process.RealProcessTest;
import io.dstream.sources.partitioned.internal.FolderNote;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a write does with the rows that are already there. */
class WriteModesTest extends InFolder {
    private static final String FIRST = "day,v\n1,1\n2,2\n";
    private static final String SECOND = "day,v\n2,20\n3,30\n";
    private static final String DAYS = "days.csv --partition-by day";

    private Shell.Result write(String rows, String how) {
        return shell.run("read - then write " + how, rows);
    }

    private String assertWrites(String rows, String how) {
        Shell.Result result = write(rows, how);
        assertThat(result.status()).as(result.err()).isZero();
        return result.err();
    }

    private void assertRefuses(String rows, String how, String... fragments) {
        Shell.Result result = write(rows, how);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(fragments).doesNotContain(".tmp", "Internal error");
        assertThat(folder.toFile().list()).noneMatch(name -> name.endsWith(".tmp"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "bcols"})
    void noPartitionVanishesUnasked(String format) {
        assertWrites(FIRST, DAYS + " --format " + format);

        assertRefuses(SECOND, DAYS, "1 partition", "day=1", "--mode");
        assertRefuses("day,v\n", DAYS, "2 partitions");
        assertRefuses(FIRST, "days.csv --partition-by v", "2 partitions");
        assertPrints("read days.csv", FIRST);

        assertWrites("day,v\n1,5\n2,6\n3,7\n", DAYS);
        assertPrints("read days.csv", "day,v\n1,5\n2,6\n3,7\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "csv.gz", "jsonl", "parquet", "arrow", "dstream", "bcols"})
    void eachModeKeepsWhatItSays(String format) {
        String days = DAYS + " --format " + format;
        assertWrites(FIRST, days + " --mode append");

        assertWrites(SECOND, days + " --mode append");
        assertPrints("read days.csv", "day,v\n1,1\n2,2\n2,20\n3,30\n");
        assertWrites("v,day\n7,2\n", days + " --mode replace-partitions");
        assertPrints("read days.csv", "day,v\n1,1\n2,7\n3,30\n");
        assertWrites("day,v\n", days + " --mode replace-partitions");
        assertPrints("read days.csv", "day,v\n1,1\n2,7\n3,30\n");
        assertWrites(SECOND, days + " --mode overwrite");
        assertPrints("read days.csv", SECOND);
    }

    @Test
    void manyAppendsToOnePartitionKeepTheirOrder() {
        StringBuilder expected = new StringBuilder("day,v\n");
        for (int turn = 0; turn < 12; turn++) {
            assertWrites("day,v\n1," + turn + "\n", DAYS + " --mode append");
            expected.append("1,").append(turn).append('\n');
        }

        assertPrints("read days.csv", expected.toString());
    }

    @Test
    void rowsCanBeAddedToAFolderThatHadNone() {
        assertWrites("day,v\n", DAYS);

        assertWrites(FIRST, DAYS + " --mode append");

        assertPrints("read days.csv", FIRST);
    }

    @ParameterizedTest
    @ValueSource(strings = {DAYS, DAYS + " --format jsonl", DAYS + " --format parquet", "days.csv --format dstream"})
    void appendedColumnsAreMatchedByNameAndWidened(String how) {
        assertWrites("day,v,w\n1,1,a\n", how);

        String notices = assertWrites("x,V,day\ntrue,2.5,2\n", how + " --mode append");

        assertThat(notices).contains("lack: w", "lack: x");
        String format = how.endsWith("dstream") ? " --format dstream" : "";
        assertPrints("read days.csv" + format, "day,v,w,x\n1,1.0,a,\n2,2.5,,true\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "parquet", "arrow", "dstream"})
    void noOldValueIsRoundedByAWiderType(String format) {
        String large = "day,v\n1,9007199254740993\n";
        assertWrites(large, DAYS + " --format " + format);

        assertRefuses("day,v\n2,1.5\n", DAYS + " --mode append --format " + format, "9007199254740993");

        assertPrints("read days.csv", large);
    }

    @Test
    void rowsThatDoNotFitAFolderAreRefused() {
        assertWrites(FIRST, DAYS);

        assertRefuses(SECOND, "days.csv --partition-by v --mode append", "partitioned by day, not by v");
        assertRefuses(SECOND, DAYS + " --format parquet --mode append", "csv, not parquet");
        assertRefuses("day,v\n3,x\n", DAYS + " --mode append", "\"v\"", "int64", "string");
        assertRefuses("day,v\n2.0,1\n", DAYS + " --mode replace-partitions", "\"day\"", "float64");
        assertPrints("read days.csv", FIRST);
    }

    @Test
    void aPrunedFolderTakesMoreRowsButItsStrangersAreNeverDeleted() throws IOException {
        assertWrites(FIRST, DAYS);
        FileUtils.deleteDirectory(shell.path("days.csv/day=1").toFile());
        shell.write("days.csv/_README", "mine");

        assertWrites(SECOND, DAYS + " --mode append");

        assertPrints("read days.csv", "day,v\n2,2\n2,20\n3,30\n");
        assertRefuses(FIRST, DAYS + " --mode overwrite", "added, removed or changed");
        shell.write("days.csv/day=2/mine.csv", "v\n9\n");
        assertRefuses(SECOND, DAYS + " --mode replace-partitions", "did not write", "mine.csv");
        assertThat(shell.path("days.csv/_README")).hasContent("mine");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replace-partitions", "overwrite"})
    void noModeTouchesTheFolderOfAnotherProgram(String mode) throws IOException {
        Files.createDirectories(shell.path("days.csv/day=2"));
        shell.write("days.csv/day=2/part-0.csv", "v\n9\n");

        assertRefuses(SECOND, DAYS + " --mode " + mode, "did not write");

        assertPrints("read days.csv", "v,day\n9,2\n");
    }

    @Test
    void aKeyIsNeverNamedSoThatOthersSkipOrRefuseIt() {
        assertThat(assertWrites("_k,v\n1,2\n", "days.csv --partition-by _k")).contains("%5Fk");

        assertThat(shell.path("days.csv/%5Fk=1")).isDirectory();
        assertPrints("read days.csv", "_k,v\n1,2\n");

        String withEmpty = "k,v\n\"\",2\n,3\n";
        assertThat(assertWrites(withEmpty, "other.csv --partition-by k")).contains("k=__EMPTY_STRING__");
        assertPrints("read other.csv then sort v", withEmpty);
    }

    @Test
    void foldersWithTheNamesOfTheFirstReleaseAreFoundAgain() throws IOException {
        Path days = shell.path("days.csv");
        Files.writeString(Files.createDirectories(days.resolve("_k=")).resolve("part-0.csv"), "v\n1\n");
        Schema columns = Schema.of(new Field("_k", Type.STRING), new Field("v", Type.INT64));
        new FolderNote(FolderNote.fingerprintOf(days), columns).write(days);

        assertWrites("_k,v\n\"\",2\n", "days.csv --partition-by _k --mode replace-partitions");

        assertPrints("read days.csv", "_k,v\n\"\",2\n");
    }

    @Test
    void anOldFolderOfNegativeZeroIsReplacedByEitherZero() throws IOException {
        Path days = shell.path("days.csv");
        Files.writeString(Files.createDirectories(days.resolve("k=-0.0")).resolve("part-0.csv"), "v\n1\n");
        Schema columns = Schema.of(new Field("k", Type.FLOAT64), new Field("v", Type.INT64));
        new FolderNote(FolderNote.fingerprintOf(days), columns).write(days);

        assertWrites("k,v\n0.0,2\n", "days.csv --partition-by k --mode replace-partitions");

        assertPrints("read days.csv then select v", "v\n2\n");
    }

    @Test
    void anAppendGivesOldFoldersTheNamesOfTheNew() throws IOException {
        Path days = shell.path("days.csv");
        for (String name : List.of("_k=", "_k=a")) {
            Files.writeString(Files.createDirectories(days.resolve(name)).resolve("part-0.csv"), "v\n1\n");
        }
        Schema columns = Schema.of(new Field("_k", Type.STRING), new Field("v", Type.INT64));
        new FolderNote(FolderNote.fingerprintOf(days), columns).write(days);

        assertWrites("_k,v\na,2\nb,3\n", "days.csv --partition-by _k --mode append");

        assertThat(days.toFile().list((parent, name) -> !name.startsWith(".")))
                .containsExactlyInAnyOrder("%5Fk=__EMPTY_STRING__", "%5Fk=a", "%5Fk=b");
        assertPrints("read days.csv", "_k,v\n\"\",1\na,1\na,2\nb,3\n");
        assertWrites("_k,v\nc,4\n", "days.csv --partition-by _k --mode overwrite");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "parquet", "arrow", "dstream"})
    void aColumnThatWasEmptyTakesTheTypeOfItsFirstValues(String format) {
        String days = DAYS + " --mode append --format " + format;
        assertWrites("day,v,w\n2,,\n", days);

        assertWrites("day,v,w\n1,5,\n", days);
        assertWrites("day,v,w\n3,,x\n", days);

        assertPrints("read days.csv then mutate 'v = v + 1'", "day,v,w\n1,6,\n2,,\n3,,x\n");
        assertPrints("read days.csv then filter 'v > 4'", "day,v,w\n1,5,\n");
        assertRefuses("day,v,w\n4,1,1\n", days, "\"w\"", "string");
    }

    @Test
    void soDoAnEmptyKeyAndAnEmptyColumnOfASavedFile() {
        for (String how : List.of(DAYS, "days.dstream")) {
            assertWrites("day,v\n,1\n", how);

            assertWrites("day,v\n2024-01-31,2\n", how + " --mode append");

            assertPrints(
                    "read " + how.split(" ", -1)[0] + " then mutate 'day = year(day)' then sort v",
                    "day,v\n,1\n2024,2\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv.gz", "tsv", "pq", "bcols", "packed"})
    void moreRowsTakeTheFormatOfTheFolder(String format) {
        assertWrites(FIRST, DAYS + " --format " + format);

        assertRefuses(SECOND, "days.csv --mode append", "--partition-by");
        assertWrites(SECOND, DAYS + " --mode append");

        assertThat(shell.path("days.csv/day=3/part-0." + format)).exists();
        assertPrints("read days.csv then convert v=int64", "day,v\n1,1\n2,2\n2,20\n3,30\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "csv.gz", "csv.zst", "jsonl", "jsonl.gz", "dstream"})
    void aFileIsStartedAndThenContinued(String extension) {
        String file = folder + "/./all." + extension;

        assertWrites(FIRST, file + " --mode append");
        assertWrites("v,day\n20,2\n", file + " --mode append");
        assertWrites("v,day\n", file + " --mode append");

        assertPrints("read " + file, FIRST + "2,20\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '>',
            value = {
                "'a;b\r\n1;x\r\n' > 'a;b\r\n1;x\r\n2;\"y;z\"\r\n'",
                "'a,b,\n1,x,\n' > 'a,b,\n1,x,\n2,y;z,\n'",
                "'b|a||\nx|1||\n' > 'b|a||\nx|1||\ny;z|2||\n'",
                "'a,b\n1,x' > 'a,b\n1,x\n2,y;z\n'",
                "'\uFEFFB,A\n' > '\uFEFFB,A\ny;z,2\n'",
                "'Report\n\na,b,c\n1,x,3\n' > 'Report\n\na,b,c\n1,x,3\n2,y;z,\n'",
                "'' > 'a,b\n2,y;z\n'"
            })
    void newRowsFollowTheFormOfACsvFile(String before, String after) throws IOException {
        shell.write("all.csv", before);

        assertWrites("a,b\n2,y;z\n", "all.csv --mode append");

        assertThat(Files.readString(shell.path("all.csv"))).isEqualTo(after);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '>',
            value = {
                "'a,c\n1,2\n' > No column \"b\"",
                "'a,b\n1,\"open\n' > cannot be read",
                "'a,b\n1,2\n\032' > all.csv, line 3: the row has 1 field, but the header has 2). Read it",
                "'a;b\n3,75;2021-09-23\n' > spelling",
                "'a,b\n1.5,7\n' > kind"
            })
    void aCsvFileThatCannotBeContinuedStaysAsItWas(String before, String fragment) throws IOException {
        shell.write("all.csv", before);

        assertRefuses("a,b\n1.234,2026-01-02\n", "all.csv --mode append", "Cannot append", fragment);

        assertThat(Files.readString(shell.path("all.csv"))).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '>',
            value = {"csv > 'a,b\n1,2\n'", "jsonl > {\"a\": 1}"})
    void aFileInUtf16IsNotContinuedInUtf8(String format, String text) throws IOException {
        byte[] before = text.getBytes(StandardCharsets.UTF_16);
        Files.write(shell.path("all.txt"), before);

        assertRefuses("a,b\n3,4\n", "all.txt --mode append --format " + format, "all.txt: it is in UTF-16BE");

        assertThat(shell.path("all.txt")).hasBinaryContent(before);
    }

    @Test
    void newRowsNeverSettleWhatOldTextMeans() {
        shell.write("t.csv", "a;b;c\n1,234;;NA\n");

        assertRefuses("a,b,c\n2.5,1,1\n", "t.csv --mode append", "old text", "\"a\"");
        assertWrites("b,c\n1,2\n", "t.csv --mode append");

        assertThat(shell.path("t.csv")).hasContent("a;b;c\n1,234;;NA\n;1;2\n");
    }

    @Test
    void appendedSegmentsStayApartFromTheOld() {
        shell.write("in.csv", "k,v\na,1\na,2\n");
        String append = "read in.csv then segment k then write all.dstream --mode append";
        assertPrints(append, "");
        assertPrints(append, "");

        assertPrints("read all.dstream then aggregate 'n = count()'", "k,n\na,2\na,2\n");
        assertFails("read in.csv then write all.dstream --mode append", "segments by k", "no segments");
    }

    @ParameterizedTest
    @ValueSource(strings = {"all.csv", "all.dstream", DAYS})
    void aFailedAppendLeavesTheOldTable(String how) {
        assertWrites(FIRST, how);
        shell.write("in.csv", "day,v\n" + "3,3\n".repeat(50_000) + "3,300\n");

        assertFails("read in.csv then convert v=uint8 then write " + how + " --mode append", "300");

        assertPrints("read " + how.split(" ", -1)[0], FIRST);
    }

    @Test
    void aModeIsRefusedWhereItCannotApply() {
        assertRefuses(FIRST, "all.parquet --mode append", "stack");
        assertRefuses(FIRST, "all.csv --mode replace-partitions", "--partition-by");
        assertRefuses(FIRST, "- --mode append", "stdout");
        assertRefuses(FIRST, "all.csv --mode apend", "Did you mean \"append\"");
    }

    @Timeout(300)
    @ParameterizedTest
    @ValueSource(strings = {"all.csv", DAYS})
    void appendsOfOtherProcessesWaitTheirTurnAndSurviveAKill(String how) throws IOException, InterruptedException {
        assertWrites(FIRST, how);
        Process killed = startAppending(how);
        Process waiting = null;
        try {
            killed.getOutputStream().write(("day,v\n" + "9,9999999\n".repeat(300_000)).getBytes(UTF_8));
            killed.getOutputStream().flush();
            waiting = startAppending(how);
            try (var rows = waiting.getOutputStream()) {
                rows.write(SECOND.getBytes(UTF_8));
            }
            while (drafts() < 2) {
                assertThat(waiting.isAlive()).isTrue();
                Thread.sleep(10);
            }
            killed.destroyForcibly().waitFor();
            assertThat(waiting.waitFor()).isZero();
        } finally {
            killed.destroyForcibly();
            if (waiting != null) {
                waiting.destroyForcibly();
            }
        }

        assertPrints("read " + how.split(" ", -1)[0], "day,v\n1,1\n2,2\n2,20\n3,30\n");
        assertThat(drafts()).isZero();
    }

    private Process startAppending(String how) throws IOException {
        List<String> command = new ArrayList<>(RealProcessTest.javaCommand());
        command.addAll(shell.arguments("read - then write " + how + " --mode append"));
        return new ProcessBuilder(command).start();
    }

    private long drafts() throws IOException {
        try (var entries = Files.list(folder)) {
            return entries.map(Path::toString)
                    .filter(name -> name.endsWith(".tmp"))
                    .count();
        }
    }
}
