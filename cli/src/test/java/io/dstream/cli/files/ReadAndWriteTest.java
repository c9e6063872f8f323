package io.dstream.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ReadAndWriteTest extends InFolder {
    static Stream<Arguments> readOptions() {
        return Stream.of(
                Arguments.of("--delimiter tab", "a\tb,c\n1\t2,x\n", "a,\"b,c\"\n1,\"2,x\"\n"),
                Arguments.of("--delimiter '\\t'", "a\tb\n1\t2\n", "a,b\n1,2\n"),
                Arguments.of("--delimiter ::", "a::b\n1::2\n", "a,b\n1,2\n"),
                Arguments.of("--quote \"'\"", "a,b\n'x,y',2\n", "a,b\n\"x,y\",2\n"),
                Arguments.of("--quote none", "a,b\n\"x,2\n", "a,b\n\"\"\"x\",2\n"),
                Arguments.of("--escape '\\'", "a,b\n\"x\\\"y\",2\n", "a,b\n\"x\"\"y\",2\n"),
                Arguments.of("--comment '#'", "a,b\n#x,y\n1,2\n", "a,b\n1,2\n"),
                Arguments.of("--encoding ISO-8859-1", "a\né\n", "a\nÃ©\n"),
                Arguments.of("--skip 1", "x,y\na,b\n1,2\n", "a,b\n1,2\n"),
                Arguments.of("--skip-footer 1", "a,b\n1,2\n3,4\n", "a,b\n1,2\n"),
                Arguments.of("--no-header --null column_2=y", "y,y\n", "column_1,column_2\ny,\n"),
                Arguments.of("--keep-spaces", "a,b\n x,y\n", "a,b\n\" x\",y\n"),
                Arguments.of("--keep-empty-rows then count", "a,b\n1,2\n,\n3,4\n", "rows\n3\n"),
                Arguments.of("--all-text", "a\n1.50\n", "a\n1.50\n"),
                Arguments.of("--type a=int8 --type b=date then schema", "a,b\n1,\n", "name,type\na,int8\nb,date\n"),
                Arguments.of("--decimal , --grouping .", "a;b\n1.200;x\n", "a,b\n1200,x\n"),
                Arguments.of("--null -1", "k,a,b\n1,-1,-1\n", "k,a,b\n1,,\n"),
                Arguments.of("--null A=-1", "k,a,b\n1,-1,-1\n", "k,a,b\n1,,-1\n"),
                Arguments.of("--null a=x=y", "k,a,b\n1,x=y,x=y\n", "k,a,b\n1,,x=y\n"),
                Arguments.of("--null x=y", "k,a,b\n1,x=y,x=y\n", "k,a,b\n1,,\n"),
                Arguments.of(
                        "--date-format dd/MM/yyyy --date-format b=MM/dd/yyyy",
                        "a,b\n04/09/2021,04/09/2021\n",
                        "a,b\n2021-09-04,2021-04-09\n"),
                Arguments.of("--bad-rows skip", "a,b\n1,2\n3\n4,5\n", "a,b\n1,2\n4,5\n"),
                Arguments.of("--bad-rows pad", "a,b\n1,2\n3\n4,5\n", "a,b\n1,2\n3,\n4,5\n"),
                Arguments.of(
                        "--source-column file --line-column line then select file line",
                        "a\nx\n",
                        "file,line\na.csv,2\n"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("readOptions")
    void eachOptionReachesTheReader(String options, String input, String expected) {
        shell.write("a.csv", input);

        assertPrints("read a.csv " + options, expected);
    }

    @Test
    void badRowsCanGoToAFile() {
        shell.write("a.csv", "a,b\n1,2\nodd\n4,5\n");

        assertPrints("read a.csv --bad-rows bad.csv", "a,b\n1,2\n4,5\n");

        assertThat(shell.path("bad.csv")).content().contains("odd");
    }

    @Test
    void aMisspeltColumnBeforeAnEqualsSignGetsANotice() {
        shell.write("a.csv", "speed\n-1\n");

        assertThat(shell.run("read a.csv --null sped=-1").err())
                .startsWith("note: ")
                .contains("Did you mean \"speed\"?");
        assertThat(shell.run("--quiet read a.csv --null sped=-1").err()).isEmpty();
    }

    @Test
    void filesGlobsAndStdinAreTables() {
        shell.write("part-2.csv", "v\n2\n");
        shell.write("part-1.csv", "v\n1\n");

        assertPrints("read part-*.csv part-1.csv", "v\n1\n2\n1\n");
        assertThat(shell.run("read - --null v=1 then drop-na", "v\n1\n2\n").out())
                .isEqualTo("v\n2\n");
        assertFails("read other-*.csv", "other-*.csv");
    }

    @Test
    void formatOverridesTheExtensionOfEveryFileThatAGlobFinds() {
        shell.write("a.orc", "v\n1\n");

        assertFails("read " + shell.path("a") + "*", "a.orc", "--format csv");
        assertPrints("read " + shell.path("a") + "* --format csv", "v\n1\n");
    }

    @Test
    void writeTakesItsOptions() {
        shell.write("a.csv", "a,b\n1,x\n");

        assertPrints("read a.csv then write - --delimiter tab", "a\tb\n1\tx\n");
        assertPrints("read a.csv then write - --spreadsheet", "\ufeffa,b\r\n1,x\r\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            read absent.csv                         | absent.csv
            read a.csv then segment trips           | Did you mean "trip"?
            read a.csv --type speed=int64           | line 3
            read a.csv then filter 'speed >'        | speed >
            read a.csv then convert speed=uint8     | 2.5
            read ragged.csv                         | line 4
            """)
    void badInputLeavesTheOutputUntouched(String steps, String message) {
        shell.write("a.csv", "trip,speed\n1,2\n1,2.5\n");
        shell.write("ragged.csv", "a,b\n1,2\n3,4\n5,6,7\n");
        shell.write("old.csv", "old\n");

        assertFails(steps + " then write old.csv", message);
        assertFails(steps + " then write new.csv", message);

        assertThat(shell.path("old.csv")).hasContent("old\n");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.csv", "ragged.csv", "old.csv");
    }

    @Test
    void explainPrintsThePlanAndWritesNothing() {
        shell.write("a.csv", "a,b,c\n1,2,3\n");

        Shell.Result result = shell.run("--explain read a.csv then filter 'b > 0' then select a then write b.csv");

        assertThat(result.out()).contains("reads: a, b\n", "filter b > 0", "write b.csv");
        assertThat(folder.toFile().list()).containsExactly("a.csv");
    }
}
