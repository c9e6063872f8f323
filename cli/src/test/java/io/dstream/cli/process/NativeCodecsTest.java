package io.dstream.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The launcher would not tell if its copies of the codecs went unused: that only leaves start-up slower. */
@Timeout(120)
@EnabledOnOs({OS.LINUX, OS.MAC})
class NativeCodecsTest extends InFolder {
    private static final String JOB = "read in.csv then tee a.csv.zst then write a.parquet --compression snappy";

    @Test
    void theCopiesNeedNoTemporaryFolder() throws IOException, InterruptedException {
        List<String> unpack = new ArrayList<>(RealProcessTest.javaCommand());
        unpack.set(unpack.size() - 1, "io.dstream.cli.NativeCodecs");
        unpack.add(Files.createDirectory(shell.path("codecs")).toString());
        assertSucceeds(unpack);

        assertCompresses("-Djava.io.tmpdir=" + shell.path("in.csv"));
    }

    @Test
    void theCopiesMayBeDeleted() throws IOException, InterruptedException {
        assertCompresses("-Djava.io.tmpdir=" + shell.path(""));
    }

    private void assertCompresses(String temporaryFolder) throws IOException, InterruptedException {
        shell.write("in.csv", "n\n1\n");
        List<String> command = new ArrayList<>(RealProcessTest.javaCommand());
        command.addAll(1, List.of("-Ddstream.nativeCodecs=" + shell.path("codecs"), temporaryFolder));
        command.addAll(shell.arguments(JOB));
        assertSucceeds(command);

        assertThat(shell.path("a.csv.zst")).isNotEmptyFile();
        assertThat(shell.path("a.parquet")).isNotEmptyFile();
    }

    private static void assertSucceeds(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
    }
}
