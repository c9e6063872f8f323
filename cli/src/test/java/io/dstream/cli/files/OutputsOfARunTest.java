package io.dstream.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All that a command writes appears together, at its end, and destroys nothing that it was not asked to. */
class OutputsOfARunTest extends InFolder {
    private static final String LEFT = "k,v\n1,2\n2,5\n3,5\n";
    private static final String RIGHT = "k,v\n1,2\n2,6\n";
    private static final String MESSY = "k,v\n1,2\n3\n";

    /** Returns a path that the shell of these tests leaves as it is, whatever its extension. */
    private String whole(String name) {
        return folder + "/./" + name;
    }

    @BeforeEach
    void writeInputs() {
        shell.write("a.csv", LEFT);
        shell.write("b.csv", RIGHT);
        shell.write("messy.csv", MESSY);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "read a.csv then compare b.csv --differences OUT",
                "read b.csv then compare a.csv --report OUT",
                "read messy.csv --bad-rows OUT then join b.csv --on k",
                "read a.csv then join [ read b.csv then head ] --on k then encode --fit v=label --save OUT",
                "read a.csv then stack b.csv then glm 'v ~ k' --save OUT"
            })
    void nothingButTheResultReplacesAnInputUnderAnyName(String line) throws IOException {
        Files.createSymbolicLink(shell.path("soft.csv"), shell.path("b.csv"));
        Files.createLink(shell.path("hard.csv"), shell.path("b.csv"));

        for (String name : new String[] {"b.csv", "soft.csv", "hard.csv"}) {
            Shell.Result result = shell.run(line.replace("OUT", name));

            assertThat(result.status()).isEqualTo(2);
            assertThat(result.err()).contains("would replace the input b.csv");
            assertThat(shell.path(name)).hasContent(RIGHT);
        }
    }

    @Test
    void savedEncodersThatWereLoadedAreAnInput() {
        assertPrints("read a.csv then encode --fit v=label --save e.json then count", "rows\n3\n");

        assertFails("read a.csv then encode --load e.json then encode --fit k=label --save e.json", "input e.json");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "read a.csv then encode --fit v=label --save old.txt",
                "read a.csv then glm 'v ~ k' --save old.txt then mutate 'v = 1'",
                "read messy.csv --bad-rows old.txt then sort k",
                "read messy.csv --bad-rows old.txt then mutate 'c = k' then pivot --names c --values k"
            })
    void aFailedOrExplainedRunSavesNothing(String start) {
        shell.write("old.txt", "old");
        String line = start + " then mutate 'w = cast(v + 300 as uint8)' then write out.csv";

        assertThat(shell.run(line).err()).contains("uint8");
        assertThat(shell.run("--explain " + line).status()).isZero();

        assertThat(shell.path("old.txt")).hasContent("old");
        assertThat(shell.path("out.csv")).doesNotExist();
        assertPrints(line.replace("300", "3"), "");
        assertThat(shell.path("old.txt")).content().isNotEqualTo("old");
    }

    @Test
    void twoOutputsNeverShareAFile() {
        assertFails("read a.csv then encode --fit v=label --save o.csv then write o.csv", "another output");
        assertFails("read a.csv then compare b.csv --differences o.csv --report o.csv", "another output");
        assertFails("read messy.csv --bad-rows o.csv then write o.csv", "another output");

        assertThat(shell.path("o.csv")).doesNotExist();
    }

    @Test
    void everyFileOfATableIsAnInputThoughItWasNotOpened() {
        assertPrints("read a.csv then write parts.parquet --partition-by k", "");
        assertPrints("read a.csv then write t.bcols", "");

        assertFails(
                "read parts.parquet then filter 'k = 1' then compare b.csv --differences "
                        + shell.path("parts.parquet/k=2/part-0.parquet"),
                "would replace the input");
        assertFails(
                "read t.bcols then compare b.csv --report " + shell.path("t.bcols/dtypes.json"),
                "would replace the input");

        assertPrints("read parts.parquet", LEFT);
        assertPrints("read t.bcols", LEFT);
    }

    @Test
    void noOutputLiesInsideAnother() {
        assertPrints("read a.csv then write parts.csv --partition-by k", "");

        assertFails(
                "read messy.csv --bad-rows " + shell.path("parts.csv/bad.csv")
                        + " then write parts.csv --partition-by k --mode append",
                "inside");

        assertPrints("read parts.csv", LEFT);
    }

    @Test
    void badRowsAreNotPassedOffAsAnotherFormat() {
        assertFails("read messy.csv --bad-rows " + whole("bad.parquet") + " then count", "--bad-rows", "bad.csv");

        assertPrints("read messy.csv --bad-rows " + whole("bad.log") + " then count", "rows\n1\n");
    }

    @Test
    void badRowsAreCompressedAsTheirNameSays() {
        assertPrints("read messy.csv --bad-rows bad.csv.gz then count", "rows\n1\n");

        assertPrints("read bad.csv.gz --bad-rows pad", "k,v\n3,\n");
    }

    @Test
    void aPackedMatrixReplacesOnlyItsOwnDescription() {
        String write = "read a.csv then write " + shell.path("z.packed");
        assertPrints(write, "");
        assertPrints(write, "");
        shell.write("z.packed.json", "{\"mine\": 1}");

        assertFails(write, "z.packed.json", "something else");

        assertThat(shell.path("z.packed.json")).hasContent("{\"mine\": 1}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"app.db", "o.csv.7z", "o.html", "o.sqlite.gz"})
    void anUnknownExtensionNeedsAFormat(String name) {
        shell.write(name, "precious");

        assertFails("read a.csv then write " + whole(name), "--format");
        assertFails("read a.csv then compare b.csv --differences " + whole(name), "extension");

        assertThat(shell.path(name)).hasContent("precious");
        assertPrints("read a.csv then write " + whole(name) + " --format csv", "");
        assertPrints("read " + whole(name), LEFT);
    }

    @ParameterizedTest
    @CsvSource({
        "o.pq, PAR1",
        "o.PARQ, PAR1",
        "o.ipc, ARROW1",
        "o.tab, 'k\tv'",
        "o.psv, k|v",
        "o.jsonlines, {",
        "o.txt, 'k,v'",
        "o.dat, 'k,v'",
        "in.folder/o, 'k,v'",
        ".o, 'k,v'"
    })
    void theUsualNamesGiveTheirFormats(String name, String start) throws IOException {
        Files.createDirectory(shell.path("in.folder"));

        assertPrints("read a.csv then write " + whole(name), "");

        assertThat(shell.path(name)).binaryContent().asString().startsWith(start);
        assertPrints("read " + whole(name), LEFT);
    }

    @Test
    void anOutputIsNeverMadeOfItsOwnEarlierRows() throws IOException {
        shell.write("g1.csv", "k\n1\n");
        shell.write("g2.csv", "k\n2\n");
        assertPrints("read g*.csv then write gall.csv", "");

        assertFails("read g*.csv then write gall.csv", "gall.csv", "twice");
        Files.setLastModifiedTime(shell.path("g1.csv"), FileTime.fromMillis(0));
        assertFails("read g1.csv g2.csv gall.csv then write gall.csv", "gall.csv", "twice");

        assertPrints("read gall.csv", "k\n1\n2\n");
    }

    @Test
    void aResultMayReplaceItsInputOrARunningTotal() throws IOException {
        Files.setLastModifiedTime(shell.path("a.csv"), FileTime.fromMillis(0));

        assertPrints("read a.csv b.csv then write a.csv", "");
        assertPrints("read a.csv then stack b.csv then write a.csv", "");
        assertPrints("read a*.csv then filter 'k = 1' then write a.csv", "");

        assertPrints("read a.csv then count", "rows\n3\n");
    }
}
