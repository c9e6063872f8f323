package io.dstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainingTest {
    /** The launcher would not tell: a job that fails only leaves start-up slower. */
    @Test
    void noJobFails(@TempDir Path folder) throws IOException {
        Path cache = Files.createDirectory(folder.resolve("my cache"));
        ByteArrayOutputStream err = new ByteArrayOutputStream();

        Training.run(cache, err);

        assertThat(err.toString(UTF_8)).doesNotContain("dstream: ");
        assertThat(cache.resolve("a.parquet")).isNotEmptyFile();
    }
}
