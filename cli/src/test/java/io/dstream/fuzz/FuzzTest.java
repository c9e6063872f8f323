package io.dstream.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the {@link Fuzzer} on each parser in a JVM of its own, whose heap is small and which may crash. */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("dstream.fuzz.rounds", 400);
    private static final long FIRST_SEED = Long.getLong("dstream.fuzz.seed", 0);

    @ParameterizedTest
    @EnumSource
    void anyInputGivesAResultOrAClearError(Parser parser, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
            throws IOException, InterruptedException {
        Process fuzzer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx96m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:ErrorFile=" + folder.resolve("crash.log"),
                        "--enable-native-access=ALL-UNNAMED",
                        "--add-opens=java.base/java.nio=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Fuzzer.class.getName(),
                        parser.name(),
                        Long.toString(FIRST_SEED),
                        Integer.toString(ROUNDS),
                        folder.toString())
                .redirectErrorStream(true)
                .start();
        try {
            String report = new String(fuzzer.getInputStream().readAllBytes(), UTF_8);

            assertThat(fuzzer.waitFor())
                    .as("%s%nThe inputs are in %s, each under its seed.", report, folder)
                    .isZero();
        } finally {
            fuzzer.destroyForcibly();
        }
    }
}
