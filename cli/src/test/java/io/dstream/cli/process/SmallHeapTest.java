package io.dstream.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class SmallHeapTest extends InFolder {
    private String run(String line) throws IOException {
        return run(2, line);
    }

    /** Returns all that the command prints, in a process with a heap of 48 MB. */
    private String run(int threads, String line) throws IOException {
        List<String> command = new ArrayList<>(RealProcessTest.javaCommand());
        command.addAll(
                1,
                List.of(
                        "-Xmx48m",
                        "-XX:+UseSerialGC",
                        "--add-opens=java.base/java.nio=ALL-UNNAMED",
                        "-Dsun.misc.unsafe.memory.access=allow"));
        command.addAll(shell.arguments("--threads " + threads + " " + line));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(shell.path("").toFile()).redirectErrorStream(true);
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        return new String(builder.start().getInputStream().readAllBytes(), UTF_8);
    }

    private static String numbered(int count, String format, String separator) {
        return IntStream.rangeClosed(1, count).mapToObj(format::formatted).collect(Collectors.joining(separator));
    }

    @Test
    void theBuffersOfStackedFilesDoNotAddUp() throws IOException {
        shell.write("in.csv", "a\n" + numbered(200_000, "%d", "\n"));

        assertThat(run("read in.csv then stack" + " in.csv".repeat(40) + " then filter 'a = 7'"))
                .isEqualTo("a\n" + "7\n".repeat(41));
    }

    @Test
    void aFieldWithEscapesMayBeAsLongAsAnyOther() throws IOException {
        shell.write("in.csv", "a,b\n1,\"" + "abc\\\"€f\n".repeat(450_000) + "\"\n2,x\n");

        assertThat(run("read in.csv --escape '\\' then aggregate 'n = sum(length(b))'"))
                .isEqualTo("n\n" + (7 * 450_000 + 1) + "\n");
    }

    @Test
    void aJoinHoldsShortRowsAfterALongOne() throws IOException {
        shell.write("in.csv", "k,t,a,b\n0," + "x".repeat(1_000_000) + ",0,0\n" + numbered(100_000, "%d,y,1,2", "\n"));

        assertThat(
                        run(
                                "read in.csv then join in.csv --on k then aggregate 'n = count(t_right)' 'total = sum(a_right + b_right)'"))
                .isEqualTo("n,total\n100001,300000\n");
    }

    @Test
    void fitsThatSortTheRowsOfEachGroupKeepNothingOfThem() throws IOException {
        shell.write("in.csv", "n\n" + numbered(4000, "%d", "\n"));
        String rows = "--quiet read in.csv then mutate 'g = n % 400' 'x = n % 7' 'y = n % 11' 'c = n % 3' then ";
        String count = " --by g --cluster c --summary then aggregate 'total = sum(rows)'";

        assertThat(run(rows + "glm 'y ~ x'" + count)).isEqualTo("total\n4000\n");
        assertThat(run(rows + "cox '~ x' --time n --event 'y > 0'" + count)).isEqualTo("total\n4000\n");
    }

    @Test
    void longValuesAreWrittenAsJson() throws IOException {
        shell.write("in.jsonl", ("{\"text\":\"" + "x".repeat(3_000_000) + "\"}\n").repeat(5));

        assertThat(run("read in.jsonl then write out.jsonl")).isEmpty();
        assertThat(shell.path("out.jsonl").toFile().length()).isEqualTo(5 * 3_000_012);
    }

    @Test
    void thousandsOfColumnsAreDescribed() throws IOException {
        shell.write("in.csv", numbered(10_000, "c%d", ",") + "\n" + (numbered(10_000, "%d", ",") + "\n").repeat(2));

        assertThat(run("read in.csv then describe then aggregate 'columns = count()' 'total = sum(mean)'"))
                .isEqualTo("columns,total\n10000,50005000.0\n");
    }

    @Test
    void thousandsOfColumnsAreWrittenAsArrow() throws IOException {
        shell.write("in.jsonl", "{" + numbered(5000, "\"c%d\":1", ",") + "}\n" + "{\"c5000\":2}\n".repeat(200));

        assertThat(run("read in.jsonl then write out.arrow")).doesNotContain("dstream:");
        assertThat(run("read out.arrow then aggregate 'n = count(c1)' 'total = sum(c5000)'"))
                .endsWith("n,total\n1,401\n");
    }

    @Test
    void listForEachElementIsBoundedOrRefused() throws IOException {
        shell.write("in.csv", "a\n" + numbered(3000, "%d", "\n"));

        assertThat(run("read in.csv then by then mutate 'a = list_sum(list_map(a, x -> list_sum(a * x)))'"))
                .isEqualTo("a\n" + 4_501_500L * 4_501_500L + "\n");
        assertThat(run("read in.csv then by then mutate 'a = list_map(a, x -> a * x)'"))
                .contains("column \"a\": a value grows past");
    }

    @Test
    void textThatMultipliesIsRefused() throws IOException {
        shell.write("in.csv", "s\n" + "a".repeat(100_000) + "\n");

        for (String text : List.of(
                "replace(s, 'a', s)",
                "to_hex(cast(".repeat(20) + "s" + " as binary))".repeat(20),
                "cast(split(".repeat(20) + "s" + ", '') as string)".repeat(20))) {
            assertThat(run("read in.csv then mutate \"s = " + text + "\"")).contains("an eighth of the heap");
        }
    }

    @Test
    void textForEachElementIsBoundedOrRefused() throws IOException {
        shell.write("in.csv", "s,xs\n" + "a".repeat(100_000) + "," + numbered(4000, "%d", " ") + "\n");
        String start = "read in.csv then mutate \"xs = split(xs, ' ')\" ";

        assertThat(run(start + "'n = list_sum(list_map(xs, x -> length(s || x)))' then select n"))
                .isEqualTo("n\n" + (4000 * 100_000L + numbered(4000, "%d", "").length()) + "\n");
        for (String text : List.of("list_map(xs, x -> s || x)", "list_map(xs, x -> s)", "list_map(xs, x -> s)::text")) {
            assertThat(run(start + "'y = " + text + "'")).contains("column \"y\": a value grows past");
        }
        assertThat(run(start + numbered(40, "\"y%d = lpad(s, 3000000)\"", " "))).contains("half of the heap");
    }

    @Test
    void rowsThatGrowTakeTurnsAtTheMemory() throws IOException {
        String lengths = "1\n".repeat(99_000) + "5000\n".repeat(2999) + "4000000\n";
        shell.write("in.csv", "n\n" + lengths.repeat(12));

        assertThat(run(16, "read in.csv then mutate \"s = lpad('', n)\" then aggregate 'total = sum(length(s))'"))
                .isEqualTo("total\n" + 12 * (99_000 + 5000 * 2999 + 4_000_000) + "\n");
    }

    @Test
    void absentFieldsThatOutgrowTheHeapAreRefused() throws IOException {
        shell.write("in.csv", "a\n\"[" + "{},".repeat(100_000) + "{}]\"\n");

        assertThat(run("read in.csv --type 'a=list<record<" + numbered(200, "f%d: int64", ", ") + ">>'"))
                .contains("a null for each absent field");
    }

    @Test
    void theListOfAGroupMayBeTheResultOfAllItsRows() throws IOException {
        shell.write("in.csv", "t\n" + numbered(8000, "%d", "\n"));

        assertThat(
                        run(
                                "read in.csv then mutate 'k = t % 2' then window 'l = list(t)' --by k then aggregate 'n = sum(length(l))'"))
                .isEqualTo("n\n32000000\n");
    }

    @Test
    void aLongTextMayBeTheResultOfManyRows() throws IOException {
        String text = "x".repeat(10_000);
        shell.write(
                "in.csv", "k,t,w\n1,0," + text + "\n" + numbered(10_000, "1,%d,", "\n") + "\n1,10001," + text + "\n");
        shell.write("right.csv", "t,v\n" + numbered(500, "%d," + text, "\n"));

        assertThat(run("read in.csv then mutate 'a = w' 'b = w' then fill-na a --forward then fill-na b --backward"
                        + " then window 'c = max(w)' --expanding --by k"
                        + " then aggregate 'a = count(a)' 'b = count(b)' 'c = count(c)'"))
                .isEqualTo("a,b,c\n10002,10002,10002\n");
        assertThat(run("--memory 8m read in.csv then asof-join right.csv --on t then aggregate 'v = count(v)'"))
                .isEqualTo("v\n10001\n");
    }

    @Test
    void rowsThatOneMorselGrowsIntoMaySpillWhileTheyWait() throws IOException {
        shell.write("in.csv", "t,w\n0," + "x".repeat(30_000) + "\n" + numbered(3000, "%d,", "\n"));

        assertThat(run("read in.csv then fill-na w --forward then window 'n = count()'"
                        + " then aggregate 'w = count(w)' 'n = min(n)'"))
                .isEqualTo("w,n\n3001,3001\n");
    }

    @Test
    void framesThatGrowInStepAreChargedAndFreedWhenTheirGroupsEnd() throws IOException {
        shell.write("in.csv", "n\n" + numbered(1_200_000, "%d", "\n"));

        assertThat(run(
                        16,
                        "read in.csv then mutate 'k = n % 30' then window 'd = count_distinct(n)' --expanding --by k"
                                + " then aggregate 'most = max(d)'"))
                .isEqualTo("most\n40000\n");
    }
}
