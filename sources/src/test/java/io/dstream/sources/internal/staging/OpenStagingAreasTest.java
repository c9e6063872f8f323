package io.dstream.sources.internal.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenStagingAreasTest {
    private final OpenStagingAreas outputs = new OpenStagingAreas();

    private static Path draftIn(Path staging) throws IOException {
        return Files.createDirectory(staging).resolve("draft");
    }

    @Test
    void stoppingDeletesAllButWhatWasPublished(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("file");
        Path table = folder.resolve("table");
        Path whole = folder.resolve("whole");
        outputs.create(file, () -> Files.createFile(draftIn(file)));
        outputs.create(
                table,
                () -> Files.createFile(Files.createDirectory(draftIn(table)).resolve("column")));
        Path draft = outputs.create(whole, () -> Files.createFile(draftIn(whole)));
        outputs.publish(() -> Files.move(draft, folder.resolve("published")));

        outputs.abandonAll();

        assertThat(folder.toFile().list()).containsExactly("published");
    }

    @Test
    void nothingIsCreatedOrPublishedOnceStopping(@TempDir Path folder) {
        Path late = folder.resolve("late");

        outputs.abandonAll();

        assertThatThrownBy(() -> outputs.create(late, () -> Files.createFile(late)))
                .hasMessageContaining("stopped");
        assertThatThrownBy(() -> outputs.publish(() -> Files.createFile(late))).hasMessageContaining("stopped");
        assertThat(folder).isEmptyDirectory();
    }
}
