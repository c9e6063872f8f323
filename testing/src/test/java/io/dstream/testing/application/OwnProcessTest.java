package io.dstream.testing.application;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.testing.fixture.ChildJvm;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.Numbered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What takes a heap or a shutdown of its own to show. */
@Timeout(300)
class OwnProcessTest {
    @TempDir
    Path folder;

    @Test
    void manyRunsShareASmallHeapAndNoneWaitsForAnother() throws IOException, InterruptedException {
        assertSucceeds(ManyAtOnce.class, "-Xmx80m", "-XX:+ExitOnOutOfMemoryError");
    }

    @Test
    void manyPicturesAreDrawnInASmallHeap() throws IOException, InterruptedException {
        assertSucceeds(ManyPictures.class, "-Xmx48m", "-XX:+ExitOnOutOfMemoryError");

        assertThat(folder.toFile().list())
                .filteredOn(name -> name.endsWith(".png"))
                .hasSize(ManyPictures.AT_ONCE);
    }

    @Test
    void writesThatAnApplicationsHookStartsOrWaitsForFinish() throws IOException, InterruptedException {
        assertSucceeds(WritesAtShutdown.class);

        assertThat(folder.toFile().list()).containsOnly("log", "table.csv", "table.parquet");
        assertSameRows(FileFormat.CSV.source(folder), Numbered.rows(WritesAtShutdown.ROWS, 1));
        assertSameRows(FileFormat.PARQUET.source(folder), Numbered.rows(WritesAtShutdown.ROWS, 1));
    }

    private void assertSucceeds(Class<?> program, String... options) throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        Process process = ChildJvm.of(List.of(options), program, folder)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor()).as(Files.readString(log)).isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
