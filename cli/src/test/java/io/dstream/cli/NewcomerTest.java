package io.dstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sources.csv.Csv;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What someone who knows SQL, Polars or Miller types in the first hour. */
class NewcomerTest extends InFolder {
    @BeforeEach
    void writeTable() {
        shell.write("a.csv", "k,v\nred,1\nblue,3\nred,2\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.csv then limit 1                                     | k,v red,1
            READ a.csv then Drop_NA then where 'v = 3'             | k,v blue,3
            read a.csv then order-by v:desc then head -n 1         | k,v blue,3
            read a.csv then tail -n 1                              | k,v red,2
            read a.csv then segment k then count --by k            | k,rows red,2 blue,1
            read a.csv then describe v then select name, max       | name,max v,3
            read a.csv then sort k, v:desc then select v           | v 3 2 1
            read a.csv then glue [ a.csv then rename k=l v=w ] then head 1 | k,v,l,w red,1,red,1
            read a.csv then aggregate 'count(*)' 'avg(v::float) as m' | count(*),m 3,2.0
            read a.csv then select '"v" * 2 as "w"' k then head 1  | w,k 2,red
            read a.csv then select '-v as w' then head 1           | w -1
            read a.csv then sort '-abs(v)' then select v           | v 3 2 1
            --threads 1 read a.csv --memory=8m then count --quiet  | rows 3
            """)
    void whatCanMeanOnlyOneThingIsAccepted(String line, String rows) {
        assertPrints(line, rows.replace(' ', '\n') + "\n");
    }

    @Test
    void parquetIsWrittenInLz4() throws IOException {
        assertPrints("read a.csv then write fast.parquet --compression lz4", "");
        Csv.read(shell.path("a.csv"))
                .into(ParquetSink.to(shell.path("java.parquet")).codec(ParquetCodec.LZ4));

        assertThat(shell.path("fast.parquet")).hasBinaryContent(Files.readAllBytes(shell.path("java.parquet")));
    }

    @Test
    void halfACharacterOfUtf16IsToldInPlainWords() throws IOException {
        byte[] whole = "[{\"a\": 1}]".getBytes(StandardCharsets.UTF_16);
        Files.write(shell.path("cut.json"), Arrays.copyOf(whole, whole.length - 1));

        assertFails("read cut.json", "cut.json: its text is not valid in its encoding");
    }

    @Test
    void anOptionOfTheRunCountsAtTheEndOfTheLine() {
        assertThat(shell.run("read a.csv then write b.csv --explain"))
                .isEqualTo(shell.run("--explain read a.csv then write b.csv"));
        assertThat(shell.path("b.csv")).doesNotExist();
    }

    @Test
    void anOptionOfTheRunIsAPlainWordAsAValueOrAfterTwoDashes() {
        shell.write("b.csv", "--explain\n--quiet\nx\n");

        assertPrints("read b.csv --null --quiet then drop-na -- --explain", "--explain\nx\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            describe a.csv                                  | read a.csv then describe
            convert a.csv b.parquet                         | then write b.parquet
            'read a.csv then head'                          | a word of its own
            read a.csv head 3                               | "head" is meant as a step
            read a.csv write b.parquet                      | "write" is meant as a step
            read a.csv then select k limit 2                | "limit" is meant as a step
            read a.csv then filter 'v > 1' count            | "count" is meant as a step
            read a.csv THEN head                            | The word between steps
            read a.csv then aggregate 'n = count()' by k    | it is --by
            read a.csv then mutate 'top-speed = 1'          | NAME = EXPRESSION
            read a.csv then group_by k                      | --by KEY
            read a.csv then mutate w = v + 1                | quotes around the whole expression
            read a.csv then filter v                        | the shell takes < and >
            read a.csv then filter 'k = 'green''            | "x = 'green'"
            read a.csv then filter 'k == "green"'           | "x = 'green'"
            read a.csv then aggregate 'm = average(v)'      | Write mean(x)
            read a.csv then mutate 'w = v - mean(v)'        | in window
            read a.csv then sort v desc                     | COL:desc
            read a.csv then sort 'v desc'                   | write "v:desc"
            read a.csv then aggregate k 'm = mean(v)'       | keys to group by with --by KEY
            read a.csv then rename v=v2-max then glm 'k ~ v2-max' | "v2-max" needs those double quotes
            read a.csv then write x.csv --compression gzip  | write x.csv.gz instead
            read a.csv then write x.jsonl --compression zstd | write x.jsonl.zst instead
            read a.csv then write x.csv.gz --compression gzip | Leave it out
            read a.csv then write x --partition-by k --format csv --compression gzip | --format csv.gz instead
            read a.csv then sort -v                         | COL:desc
            read a.csv then tail 1 --by k                   | head 3 --by KEY
            read a.csv then join a.csv --on k=v             | --right-on RIGHT
            read a.csv then assert --in a.csv --on k=v      | --right-on RIGHT
            read a.csv then rename v=v2-max then filter 'v2-max > 1' | "v2-max" needs those double quotes
            read a.csv then mutate 'w = split_part(k, 1)'   | dstream help expressions
            read a.csv then mutate 'w = k + 1'              | line 2) is not a number.
            read a.csv then select --all                    | No option "--all"
            read a.csv then join [read a.csv] --on k        | spaces around each bracket
            read a.csv then join a.csv --delimeter ,        | Did you mean "--delimiter"?
            read a.csv then sample 3                        | Example: dstream read trips.csv then sample --rows
            read a.csv -o b.csv                             | then write FILE
            """)
    void aSlipIsToldWhatToType(String line, String advice) {
        assertFails(line, advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            read a.csv then rename v=count then select count colour
            read a.csv --null head then filter 'colour = 1'
            read a.csv then mutate 'w = colour + 1'
            """)
    void aPlainMistakeGetsNoHint(String line) {
        assertThat(shell.run(line).err()).contains("No column \"colour\"").doesNotContain("hint");
    }

    @Test
    void helpIsAlsoAWord() {
        assertThat(shell.run("help")).isEqualTo(shell.run("--help"));
        assertThat(shell.run("help join")).isEqualTo(shell.run("join --help"));
        assertThat(shell.run("help join").out())
                .contains("--on", "options of read")
                .doesNotContain("--delimiter");
    }

    @Test
    void theHelpOnExpressionsListsJustTheFunctionsThatExist() {
        String help = shell.run("help expressions").out();
        List<String> functions = help.substring(help.indexOf("Functions:"))
                .lines()
                .skip(1)
                .flatMap(line -> Arrays.stream(line.substring(15).split(" ")))
                .toList();
        int onlyInWindows = 8;

        for (String function : functions) {
            assertThat(shell.run("read a.csv then mutate 'w = " + function + "()'")
                            .err())
                    .doesNotContain("No function");
        }
        assertFails(
                "read a.csv then mutate 'w = unheard_of()'",
                " and " + (functions.size() - onlyInWindows - 30) + " more");
    }
}
