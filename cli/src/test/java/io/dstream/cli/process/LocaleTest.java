package io.dstream.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class LocaleTest extends InFolder {
    @Test
    @EnabledOnOs(OS.LINUX)
    void argumentThatTheLocaleHasMangledIsRefused() throws IOException {
        shell.write("a.csv", "c\nZürich\n");
        // The shell makes the bytes, which this JVM would encode by its own locale.
        List<String> command =
                new ArrayList<>(List.of("bash", "-c", "LC_ALL=C \"$@\" $'c = \\'Z\\xc3\\xbcrich\\''", "bash"));
        command.addAll(RealProcessTest.javaCommand());
        command.addAll(shell.arguments("read a.csv then filter"));

        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("Argument 5", "LC_ALL=C.UTF-8");
    }
}
