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
class WindowsInSmallHeapTest extends InFolder {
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
