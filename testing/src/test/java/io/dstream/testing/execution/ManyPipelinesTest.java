package io.dstream.testing.execution;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.testing.fixture.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class ManyPipelinesTest {
    @Test
    @Timeout(600)
    void aThousandPipelinesLeaveNoThreadFileOrMemoryBehind(@TempDir Path folder) throws Exception {
        Path log = folder.resolve("log");
        // A heap that is all there from the start, and a small compiler, so that only a leak makes the process grow.
        ProcessBuilder builder = ChildJvm.of(
                List.of(
                        "-Xms96m",
                        "-Xmx96m",
                        "-XX:+AlwaysPreTouch",
                        "-XX:MarkSweepDeadRatio=0",
                        "--add-opens=java.base/java.nio=ALL-UNNAMED"),
                ManyPipelines.class,
                Files.createDirectory(folder.resolve("tables")));
        // The C library then gives back what is freed, rather than keep it for each thread.
        builder.environment().put("MALLOC_ARENA_MAX", "1");
        builder.environment().put("MALLOC_MMAP_THRESHOLD_", "65536");
        Process process =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            int status = process.waitFor();

            assertThat(status).as(Files.readString(log)).isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
