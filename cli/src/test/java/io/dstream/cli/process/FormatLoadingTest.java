package io.dstream.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class FormatLoadingTest extends InFolder {
    private static final Pattern LOADED = Pattern.compile(
            " io\\.dstream\\.(?:sources|sinks)\\.(csv|jsonl|parquet|arrow|saved|bcols|packed|lines|xlsx)\\.");

    @Test
    void aRunLoadsOnlyItsOwnFormats() throws IOException, InterruptedException {
        shell.write("a.csv", "v\n1\n");
        List<String> command = new ArrayList<>(RealProcessTest.javaCommand());
        command.add(1, "-Xlog:class+load");
        command.addAll(shell.arguments("read a.csv then write b.csv"));

        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String log = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).isZero();
        assertThat(LOADED.matcher(log).results().map(loaded -> loaded.group(1))).containsOnly("csv");
    }
}
