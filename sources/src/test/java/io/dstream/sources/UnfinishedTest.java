package io.dstream.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnfinishedTest {
    private final Unfinished outputs = new Unfinished();

    @Test
    void stoppingDeletesAllButWhatWasPublished(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("file");
        Path table = folder.resolve("table");
        Path whole = folder.resolve("whole");
        outputs.create(file, () -> Files.createFile(file));
        Files.createFile(
                outputs.create(table, () -> Files.createDirectory(table)).resolve("column"));
        outputs.create(whole, () -> Files.createFile(whole));
        outputs.publish(whole, () -> Files.move(whole, folder.resolve("published")));

        outputs.abandonAll();

        assertThat(folder.toFile().list()).containsExactly("published");
    }

    @Test
    void nothingIsCreatedOrPublishedOnceStopping(@TempDir Path folder) {
        Path late = folder.resolve("late");

        outputs.abandonAll();

        assertThatThrownBy(() -> outputs.create(late, () -> Files.createFile(late)))
                .hasMessageContaining("stopped");
        assertThatThrownBy(() -> outputs.publish(late, () -> Files.createFile(late)))
                .hasMessageContaining("stopped");
        assertThat(folder).isEmptyDirectory();
    }
}
