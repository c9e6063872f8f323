package io.dstream.cli.tables;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.Main;
import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareTest extends InFolder {
    @Test
    void theReportGoesToStdoutAndTheStatusIsThatOfDiff() {
        shell.write("a.csv", "id\n7\n-9007199254740992\n");
        shell.write("b.csv", "id\n7\n-9007199254740993\n");

        Shell.Result different = shell.run("read a.csv then compare b.csv");

        assertThat(different.status()).isEqualTo(1);
        assertThat(different.out()).contains("row 2, column \"id\": -9007199254740992 against -9007199254740993");
        assertThat(different.err()).isEmpty();
        assertPrints("read a.csv then compare a.csv", """
                The tables are equal: 2 rows.
                  Left:      a.csv (2 rows)
                  Right:     a.csv (2 rows)
                  Paired:    by position
                  Tolerance: none
                  Ignored:   no column
                """);
        assertFails("read a.csv then compare absent.csv", "absent.csv");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            near.csv                                                        | 1
            near.csv --tolerance 0.01                                       | 0
            --tolerance 0.009 near.csv                                      | 1
            near.csv --relative-tolerance 0.001                             | 0
            near.csv --relative-tolerance 0.0001                            | 1
            near.csv --tolerance x=0.01                                     | 0
            near.csv --tolerance 1 --tolerance k=1,x=0                      | 1
            near.csv --relative-tolerance x=0.001                           | 0
            near.csv --ignore x                                             | 0
            [ read a.csv then drop x ] --ignore X                           | 0
            [ read a.csv then sort k:desc ]                                 | 1
            [ read a.csv then sort k:desc ] --key k,x                       | 0
            [ read near.csv then sort k:desc ] --any-order                  | 1
            [ read near.csv then sort k:desc ] --any-order --tolerance 0.01 | 0
            a.csv --type k=int8                                             | 0
            a.csv --type k=int8 --strict-types                              | 1
            a.csv --all-text                                                | 0
            [ read near.csv then mutate 'x = floor(x)' ]                    | 0
            [ read a.csv then segment k ]                                   | 0
            [ read a.csv then segment k ] --segments                        | 1
            """)
    void optionsDecideWhatIsADifference(String arguments, int status) {
        shell.write("a.csv", "k,x\n1,10.0\n2,20.0\n");
        shell.write("near.csv", "k,x\n1,10.01\n2,20.0\n");

        assertThat(shell.run("read a.csv then compare " + arguments).status()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.csv --key kk                                | Did you mean "k"?
            [ read a.csv then drop k ] --key k            | The right table lacks the key
            a.csv --key k --ignore k                      | both a key and ignored
            a.csv --ignore z                              | No column "z"
            a.csv --key k --tolerance k=1                 | cannot have a tolerance
            a.csv --tolerance v=1                         | needs numbers
            a.csv --tolerance k=-1                        | 0 or more
            a.csv --any-order --segments                  | only by position
            a.csv --carry v                               | --differences
            a.csv --spreadsheet                           | --differences
            a.csv --report -                              | must be a file
            a.csv --differences jdbc:none:x               | takes a file
            a.csv --key k --type k=date                   | int64 on the left and date on the right
            a.csv --tolerance k=1ms                       | Leave out the unit
            a.csv --tolerance k=1.5ms                     | a whole number of ns
            a.csv --relative-tolerance k=1ms              | must be a number
            a.csv --report none/r.txt --differences d.csv | none/r.txt
            a.csv --report d.csv --differences d.csv      | another output
            a.csv --report r.txt  --differences d.csv --key z | No column "z"
            """)
    void optionsThatMakeNoSenseFailAndLeaveNoFile(String arguments, String message) {
        shell.write("a.csv", "k,v\n1,a\n");

        assertFails("read a.csv then compare " + arguments, message);
        assertThat(folder.toFile().list()).containsExactly("a.csv");
    }

    @Test
    void oneRunGivesTheReportTheTableAndThePage() {
        shell.write("a.csv", "k,name,v\n1,x,a\n2,y,b\n");
        shell.write("b.csv", "k,name,v\n3,z,c\n1,x,A\n");
        String table = "k,name,change,column,left,right\n1,x,changed,v,a,A\n2,y,left_only,,,\n3,z,right_only,,,\n";
        String compare = "read a.csv then compare b.csv --key k --carry name --show 1 --differences ";

        Shell.Result result = shell.run(compare + "d.dstream --report '" + folder.resolve("r.html") + "'");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).contains("  k=1, column \"v\": \"a\" against \"A\"\n");
        assertPrints("read d.dstream", table);
        assertThat(folder.resolve("r.html")).content().contains("a.csv", "k=3");

        Shell.Result piped = shell.run(compare + "-");

        assertThat(piped.out()).isEqualTo(table);
        assertThat(piped.err()).isEqualTo(result.out());
    }

    @Test
    void differencesForASpreadsheetStartNoFormula() {
        shell.write("a.csv", "v\n=1+1\n");
        shell.write("b.csv", "v\nx\n");

        assertThat(shell.run("read a.csv then compare b.csv --differences - --spreadsheet")
                        .out())
                .contains("'=1+1");
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 0", "50000, 1"})
    void aClosedPipeDoesNotChangeTheStatus(int rows, int status) {
        shell.write("a.csv", "k\n1\n");
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        List<String> arguments = shell.arguments("read - --all-text then compare a.csv --all-text --differences -");
        InputStream stdin = new ByteArrayInputStream(("k\n" + "1\n".repeat(rows)).getBytes(StandardCharsets.UTF_8));

        assertThat(Main.run(arguments, stdin, closed, OutputStream.nullOutputStream()))
                .isEqualTo(status);
    }
}
