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
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writes that the system refuses. A limit on the size of files stands in for a full disk, since it needs no privilege. */
@Timeout(300)
@EnabledOnOs(OS.LINUX)
class FullDiskTest extends InFolder {
    /** In KiB. It leaves room for the native libraries that are unpacked on first use. */
    private static final String LIMITED = "ulimit -f 1500; exec \"$@\"";

    private static final String OLD = "v,k\n1,2\n";

    private static Path input;

    @BeforeAll
    static void writeInput(@TempDir Path inputs) throws IOException {
        input = Files.writeString(
                inputs.resolve("input"),
                new Random(1).longs(300_000).mapToObj(v -> v + ",1\n").collect(Collectors.joining("", "v,k\n", "")));
    }

    @ParameterizedTest
    @CsvSource({"out.csv,", "out.dstream,", "out.parquet,", "out.bcols,", "parts.csv, --partition-by k"})
    void aFullOutputFolderIsOneLineAndLeavesTheOldOutput(String output, String options) throws Exception {
        String write = "write " + output + " " + (options == null ? "" : options);
        assertThat(shell.run("read - then " + write, OLD).status()).isZero();

        Shell.Result result = bash(LIMITED, "read " + input + " then " + write);

        assertOneLine(result, "Cannot write " + shell.path(output));
        assertThat(result.err()).contains("File too large").doesNotContain(".tmp");
        assertThat(folder.toFile().list()).containsExactly(output);
        assertPrints("read " + output + " then select v k", OLD);
    }

    @ParameterizedTest
    @CsvSource({"FILE then sort v, spill", "FILE then distinct v, spill", "- then tail 1, copy of"})
    void aFullTemporaryFolderIsOneLineThatNamesItsOption(String job, String purpose) throws Exception {
        shell.write("out.csv", OLD);

        Shell.Result result =
                bash(LIMITED, "--memory 2m read " + job.replace("FILE", input.toString()) + " then write out.csv");

        assertOneLine(result, "Cannot write the " + purpose);
        assertThat(result.err()).contains(folder + " (--temp-dir): File too large");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
        assertPrints("read out.csv", OLD);
    }

    @Test
    void aFullStdoutIsOneLine() throws Exception {
        Shell.Result result = bash("exec \"$@\" > /dev/full", "read " + input);

        assertOneLine(result, "Cannot write stdout: No space left on device");
    }

    @Test
    void aReaderThatLeavesEarlyEndsTheRunQuietly() throws Exception {
        Shell.Result result = bash("set -o pipefail; \"$@\" | head -1", "read " + input);

        assertThat(result).isEqualTo(new Shell.Result(0, "v,k\n", ""));
    }

    private static void assertOneLine(Shell.Result result, String start) {
        assertThat(result.err()).startsWith("dstream: " + start).hasLineCount(1);
        assertThat(result.status()).isEqualTo(2);
    }

    private Shell.Result bash(String script, String line) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("bash", "-c", script, "bash"));
        command.addAll(RealProcessTest.javaCommand());
        command.addAll(List.of("--temp-dir", folder.toString()));
        command.addAll(shell.arguments(line));
        ProcessBuilder builder = new ProcessBuilder(command).redirectInput(input.toFile());
        builder.environment().put("LC_ALL", "C.UTF-8");
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Shell.Result(process.waitFor(), out, err);
    }
}
