package io.dstream.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpillTest extends InFolder {
    private Path temp;

    @BeforeEach
    void writeRows() throws IOException {
        temp = Files.createDirectory(shell.path("temp"));
        shell.write(
                "a.csv",
                IntStream.range(0, 60_000)
                        .mapToObj(row -> "k" + row * 7919L % 30_011 + "," + row)
                        .collect(Collectors.joining("\n", "k,v\n", "\n")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sort k:desc",
                "aggregate 'm = median(v)' --by k",
                "duplicates k",
                "join a.csv --on k --how full",
                "tail 50000",
                "sample --fraction 0.5 --by k"
            })
    void aSmallBudgetSpillsGivesTheSameRowsAndLeavesNoFile(String step) {
        Shell.Result roomy = shell.run("--profile read a.csv then " + step);
        Shell.Result tight = shell.run("--profile --memory 1m --temp-dir " + temp + " read a.csv then " + step);

        assertThat(tight.out()).isEqualTo(roomy.out()).startsWith("k,");
        assertThat(roomy.err()).doesNotContain("iB");
        assertThat(tight.err()).containsPattern("[KM]iB  (full )?" + step.substring(0, 4));
        assertThat(temp).isEmptyDirectory();
    }

    /** A limit on the size of files fails a write just as a full disk does. */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFullDiskIsAnErrorThatNamesTheFolderAndLosesNothing() throws IOException, InterruptedException {
        shell.write("out.csv", "old");
        List<String> command = new ArrayList<>(List.of("bash", "-c", "ulimit -f 200; exec \"$@\"", "bash"));
        command.addAll(RealProcessTest.javaCommand());
        command.addAll(
                shell.arguments("--memory 1m --temp-dir " + temp + " read a.csv then sort k then write out.csv"));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .startsWith("dstream: Cannot write the spill in " + temp + " (--temp-dir): ")
                .hasLineCount(1);
        assertThat(process.waitFor()).isEqualTo(2);
        assertThat(shell.path("out.csv")).hasContent("old");
        assertThat(temp).isEmptyDirectory();
    }
}
