package io.dstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentsTest extends InFolder {
    @Test
    void innerQuotesProtectAnyName() {
        shell.write("a.csv", "then,\"a,b\",x=y,-v,@a.csv,3\" pipe,]\n1,2,3,4,5,6,7\n");

        assertPrints(
                "read a.csv then select '\"then\"' a,b '\"-v\"' @a.csv '3\" pipe' ]",
                "then,\"a,b\",-v,@a.csv,\"3\"\" pipe\",]\n1,2,4,5,6,7\n");
        assertPrints("read a.csv then select '\"a,b\",then'", "\"a,b\",then\n2,1\n");
        assertPrints("read a.csv then rename a,b=c '\"x=y\"=\"p=q\"' then select c p=q", "c,p=q\n2,3\n");
        assertPrints("read a.csv then convert x=y=float64 then select x=y", "x=y\n3.0\n");
    }

    @Test
    void aWordWithAnAtSignIsNeverAFileOfArguments() {
        shell.write("arguments", "v");
        shell.write("a.csv", "v\n1\n");

        assertFails("read a.csv then select @" + shell.path("arguments"), "No column \"@");
    }

    @Test
    void anExpressionMayStartWithAMinusSign() {
        shell.write("a.csv", "h\n-2\n3\n");

        assertPrints("read a.csv then filter '-h > 0'", "h\n-2\n");
        assertPrints("read a.csv then filter -- '-h > 0'", "h\n-2\n");
        assertPrints("read a.csv then filter -1<h then mutate 'n = -h'", "h,n\n3,-3\n");
    }

    @Test
    void theValueOfAnOptionMayBeAnyWord() {
        shell.write("a.csv", "k,s\n1,then\n2,-999\n3,--\n4,--help\n5,x\n");

        assertPrints("read a.csv --null then --null -999 --null -- --null --help then drop-na", "k,s\n5,x\n");
    }

    @Test
    void headTakesTenRowsUnlessTold() {
        shell.write("a.csv", "v\n" + "1\n".repeat(11) + "2\n");

        assertPrints("read a.csv then head then count", "rows\n10\n");
        assertPrints("read a.csv then head --skip=3 --skip 10 5", "v\n1\n2\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                           | Give at least one step
            reed a.csv                                   | Did you mean "read"?
            head                                         | The first step must be read
            read                                         | FILE
            read a.csv then                              | A step must follow
            read a.csv then select then                  | COL
            read a.csv then read a.csv                   | only be the first
            read a.csv then write b.csv then count       | write can only be the last
            read a.csv --delimeter ;                     | Did you mean "--delimiter"?
            read a.csv --threads two                     | --threads must be a whole number
            --thread 2 read a.csv                        | Did you mean "--threads"?
            read a.csv --skip                            | --skip
            read a.csv --skip many                       | --skip must be a whole number
            read a.csv --quote ab                        | --quote must be one character
            read a.csv --encoding klingon                | --encoding must be a character set
            read a.csv --type v                          | COL=TYPE
            read a.csv --type v=whole                    | No type "whole"
            read a.csv --format orc                      | --format must be one of
            read a.orc                                   | orc files
            read a.csv then write b.orc.gz               | orc files
            read a.csv then join a.csv                   | needs --on
            read a.csv then join a.csv --on v --how outer | The joins are: inner
            read a.csv then sample                       | either --rows or --fraction
            read - a.csv                                 | together with other files
            read - then compare -                        | only once
            read a.csv then filter v > 1                 | quotes around
            read a.csv then count v                      | one argument too many
            read a.csv then head -1                      | not -1
            read a.csv then rename v=a v=b               | given twice
            read a.csv then diff-chunk v --order 0       | not 0
            read a.csv then compare [ read a.csv         | never closed
            read a.csv then compare [ ]                  | Give at least one step
            read a.csv then compare [ read a.csv then write b.csv ] | not in brackets
            read a.csv then compare [ read a.csv ] --skip 1         | inside the brackets
            read a.csv then compare a.csv --tolerance 1x | --tolerance must be a number
            --threads 0 read a.csv                       | threads
            --memory lots read a.csv                     | --memory must be a size
            --memory 99999999999t read a.csv             | --memory must be a size
            --memory 1023k read a.csv                    | not 1047552 bytes
            --temp-dir nowhere read a.csv                | --temp-dir must be a folder
            """)
    void aMistakeGetsAShortErrorThatNamesIt(String line, String message) {
        shell.write("a.csv", "v\n1\n");

        assertFails(line, message);

        assertThat(folder.toFile().list()).containsExactly("a.csv");
    }

    @Test
    void helpListsEveryStepAndEachHasAnExampleThatRuns() throws IOException {
        for (String name : List.of("trips.csv", "trips-1.csv", "old.csv")) {
            Files.copy(Path.of("../samples/data/trips.csv"), shell.path(name));
        }
        shell.write("drivers.csv", "driver,depot\nD0007,north\n");
        shell.write("weather.csv", "time,temp\n2026-01-01T08:00:00,1.5\n");
        shell.write("trial.csv", """
                arm,age,days,died,status
                a,50,9,1,1
                b,60,4,1,2
                a,70,6,1,1
                b,55,8,0,0
                b,65,7,1,1
                a,58,3,1,2
                """);
        shell.write("weights.csv", "name,speed\nkmh,3.6\n");
        assertPrints("read trips.csv then rename trip=id then write new.csv", "");
        String help = shell.run("--help").out();

        for (String step : CommandCatalog.names()) {
            Shell.Result result = shell.run(step + " --help");
            String example = result.out()
                    .substring(result.out().indexOf("Example:\n  dstream ") + "Example:\n  dstream ".length());

            assertThat(help).contains("\n  " + step + " ");
            assertThat(result.out()).startsWith("Usage: dstream " + step);
            assertThat(shell.run("read absent.csv then " + step + " -h")).isEqualTo(result);
            assertThat(Shell.words(example)).contains(step);
            assertThat(shell.run(example).status()).as(example).isZero();
        }
    }

    @Test
    void versionNeedsNoStep() {
        assertThat(shell.run("--version").out()).startsWith("dstream ").hasLineCount(1);
    }
}
