package io.dstream.testing.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Cancellation;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.internal.MemoryPool;
import io.dstream.internal.exec.Workers;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.Numbered;
import io.dstream.testing.fixture.Traces;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** However a run ends, it leaves no thread, open file, temporary file or reservation. And the checks would see each. */
class LeakTest {
    private static final DataFrame TABLE = Numbered.rows(20_000, 1).chunkSize(250);

    @TempDir
    Path folder;

    private Settings settings;
    private Traces traces;
    private Pipeline table;

    @BeforeEach
    void startLooking() {
        settings = Settings.defaults().withThreads(3).withSharedMemory(1 << 20).withTempDir(folder);
        traces = new Traces(folder, settings);
        TABLE.into(FileFormat.CSV.sink(folder));
        table = Pipeline.from(FileFormat.CSV.source(folder)).with(settings);
    }

    @ParameterizedTest
    @EnumSource
    void nothingIsLeftHoweverARunEnds(HoldingJob kind) {
        Pipeline job = kind.on(table);

        assertThat(job.into(FileFormat.SAVED.sink(folder))).isEqualTo(TABLE.numObs());
        assertThat(traces.find()).as("after success").isEmpty();

        Pipeline failing = job.filter((chunk, kept) -> {
            throw new IllegalStateException("mine");
        });
        assertThatThrownBy(() -> failing.into(FileFormat.SAVED.sink(folder))).hasMessage("mine");
        assertThat(traces.find()).as("after failure").isEmpty();

        try (Dstream rows = job.open()) {
            assertThat(rows.next()).isTrue();
        }
        assertThat(traces.find()).as("after an early close").isEmpty();

        Cancellation cancellation = new Cancellation();
        Pipeline cancelled =
                job.filter((chunk, kept) -> cancellation.cancel()).with(settings.withCancellation(cancellation));
        assertThatThrownBy(() -> cancelled.into(FileFormat.SAVED.sink(folder))).hasMessage("The run was cancelled.");
        assertThat(traces.find()).as("after a cancel").isEmpty();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aStreamThatIsLeftOpenIsSeenByItsReservationAndItsSpillFile() {
        try (Dstream leaked = table.sort("v").open()) {
            assertThat(leaked.next()).isTrue();

            assertThat(traces.find())
                    .anyMatch(trace -> trace.startsWith("reserved "))
                    .anyMatch(trace -> trace.matches("open .*dstream-.*\\.tmp.*"));
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    @SuppressWarnings("try") // The file is named only to be closed.
    void aPlantedFileDescriptorIsSeen() throws IOException {
        try (InputStream leaked = Files.newInputStream(FileFormat.CSV.in(folder))) {
            assertThat(traces.find()).singleElement().asString().startsWith("open ");
        }
    }

    @Test
    @Timeout(60)
    void theMemoryOfAStreamThatIsDroppedComesBack() throws InterruptedException {
        assertThat(Pipeline.from(TABLE)
                        .with(settings.withThreads(1))
                        .sort("v")
                        .open()
                        .next())
                .isTrue();

        while (!traces.find().isEmpty()) {
            System.gc();
            Thread.sleep(1);
        }

        assertThat(MemoryPool.of(settings).taken()).isZero();
    }

    @Test
    void aPlantedTemporaryFileIsSeen() throws IOException {
        Files.createDirectory(folder.resolve(".dstream-1.tmp"));

        assertThat(traces.find()).singleElement().asString().startsWith("unfinished ");
    }

    @Test
    void aPlantedWorkerIsSeen() throws InterruptedException {
        Semaphore mayEnd = new Semaphore(0);
        Thread leaked = new Thread(mayEnd::acquireUninterruptibly, Workers.THREAD_NAME);
        leaked.start();
        try {
            assertThat(traces.find()).singleElement().asString().startsWith("live ");
        } finally {
            mayEnd.release();
            leaked.join();
        }
    }
}
