package io.dstream.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import io.dstream.sources.internal.staging.StagedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(300)
class KilledRunTest extends InFolder {
    private static final int ROWS = 600_000;
    private static final String OLD = "n,k\n1,2\n";

    private final List<Process> children = new ArrayList<>();

    @AfterEach
    void endChildren() {
        children.forEach(Process::destroyForcibly);
    }

    @ParameterizedTest
    @CsvSource({"out.csv,", "out.dstream,", "out.parquet,", "out.bcols,", "parts.parquet, --partition-by k"})
    void theOldOutputIsWholeAndTheNextRunClearsWhatWasLeft(String output, String options) throws Exception {
        String write = "write " + output + " " + (options == null ? "" : options);
        assertThat(shell.run("read - then " + write, OLD).status()).isZero();

        startWriting(write).destroyForcibly().waitFor();

        assertPrints("read " + output + " then select n k", OLD);
        assertThat(unfinished()).hasSize(1);
        assertThat(shell.run("read - then " + write, OLD).status()).isZero();
        assertThat(folder.toFile().list()).containsExactly(output);
    }

    @Test
    void aLiveRunKeepsItsFilesWhetherInThisProcessOrAnother() throws Exception {
        try (StagedFile here = new StagedFile(shell.path("here.csv"))) {
            here.stream().write(OLD.getBytes(UTF_8));
            assertThat(shell.run("read - then write first.csv", OLD).status()).isZero();
            Process elsewhere = startWriting("write elsewhere.csv");
            assertThat(shell.run("read - then write second.csv", OLD).status()).isZero();

            elsewhere.getOutputStream().close();
            assertThat(elsewhere.waitFor()).isZero();
            here.commit();
        }

        assertPrints("read here.csv", OLD);
        assertPrints("read elsewhere.csv then count", "rows\n" + ROWS + "\n");
        assertThat(unfinished()).isEmpty();
    }

    /** Returns a process that has written, spooled or spilled some megabytes, and waits for more. */
    private Process startWriting(String write) throws IOException, InterruptedException {
        List<Path> before = unfinished();
        List<String> command = new ArrayList<>(RealProcessTest.javaCommand());
        command.addAll(List.of("--memory", "4m", "--temp-dir", folder.toString()));
        command.addAll(shell.arguments("read - then " + write));
        Process process = new ProcessBuilder(command).start();
        children.add(process);
        process.getOutputStream().write(("n,k\n" + "1234567,8\n".repeat(ROWS)).getBytes(UTF_8));
        process.getOutputStream().flush();
        while (before.containsAll(unfinished())) {
            assertThat(process.isAlive()).isTrue();
            Thread.sleep(10);
        }
        return process;
    }

    private List<Path> unfinished() throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> entry.toString().endsWith(".tmp")).toList();
        }
    }
}
