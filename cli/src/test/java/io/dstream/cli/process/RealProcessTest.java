package io.dstream.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.Main;
import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
public class RealProcessTest extends InFolder {
    public static List<String> javaCommand() {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // The manifest of the command's jar grants the same.
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
    }

    @Test
    void anInterruptedRunLeavesTheOldFileAndNoOther() throws IOException, InterruptedException {
        shell.write("out.csv", "old");
        Path folder = shell.path("");
        List<String> command = new ArrayList<>(javaCommand());
        command.addAll(List.of("--temp-dir", folder.toString()));
        command.addAll(shell.arguments("read - then write out.csv"));
        Process process = new ProcessBuilder(command).start();
        try {
            // A pipe holds little, so when this returns most of it has been read, spooled and written.
            process.getOutputStream().write(("n\n" + "1234567\n".repeat(2_000_000)).getBytes(UTF_8));
            assertThat(folder.toFile().list()).hasSize(2);

            // The JVM treats this signal as it does Ctrl-C, which a test's children may be set to ignore.
            process.toHandle().destroy();
            assertThat(process.waitFor()).isNotZero();
        } finally {
            process.destroyForcibly();
        }

        assertThat(folder.toFile().list()).containsExactly("out.csv");
        assertThat(shell.path("out.csv")).hasContent("old");
    }

    @Test
    void aTemporaryFolderThatCannotTakeTheCompressionLibraryIsNamed() throws IOException, InterruptedException {
        shell.write("in.csv", "n\n1\n");
        List<String> command = new ArrayList<>(javaCommand());
        command.add(1, "-Djava.io.tmpdir=" + shell.path("in.csv"));
        command.addAll(shell.arguments("read in.csv then write out.csv.zst"));
        Process process = new ProcessBuilder(command).start();

        assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
                .contains("Cannot load the compression library from", "-Djava.io.tmpdir");
        assertThat(process.waitFor()).isEqualTo(2);
        assertThat(shell.path("").toFile().list()).containsExactly("in.csv");
    }

    @ParameterizedTest
    @CsvSource({
        "--thr, --threads",
        "read a.csv th, then",
        "read a.csv then dif, diff-chunk",
        "read count then diff-chunk v --o, --order",
        "read a.csv then compare [ read b.csv --no, --no-header"
    })
    void bashCompletesStepsAndTheirOptions(String typed, String expected) throws IOException {
        String script = shell.run("completion").out()
                + "COMP_WORDS=(dstream \"$@\"); COMP_CWORD=$#; _dstream; echo \"${COMPREPLY[*]}\"";
        List<String> command = new ArrayList<>(List.of("bash", "-c", script, "bash"));
        command.addAll(Shell.words(typed));

        Process bash = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8)).isEqualTo(expected + "\n");
    }
}
