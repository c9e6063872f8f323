package io.dstream.testing.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Dstream;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.Numbered;
import io.dstream.testing.fixture.Traces;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Closing and interrupting a run that has rows left. */
@Timeout(120)
class StoppingTest {
    private static final int ROWS = 60_000;

    @TempDir
    Path folder;

    private Traces traces;

    @BeforeEach
    void startLooking() {
        traces = new Traces(folder);
    }

    @AfterEach
    void nothingIsLeft() {
        assertThat(traces.find()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aStreamMayBeClosedHalfwayByAnotherThreadAndAgain(FileFormat format) {
        Dstream rows = table(format).open();
        assertThat(rows.next()).isTrue();

        CompletableFuture.runAsync(rows::close).join();
        nothingIsLeft();
        rows.close();

        assertThatThrownBy(rows::next).hasMessage("The stream is closed.");
        assertThatThrownBy(rows::chunk).hasMessage("The stream is closed.");
        assertThatThrownBy(rows::reset).hasMessage("The stream is closed.");
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "PARQUET", "SAVED"})
    void closingWaitsForAThreadInNextWhichThenFails(FileFormat format) throws InterruptedException {
        Semaphore arrived = new Semaphore(0);
        CompletableFuture<Void> mayGoOn = new CompletableFuture<>();
        Dstream rows = table(format)
                .filter((chunk, kept) -> {
                    arrived.release();
                    mayGoOn.join();
                })
                .sort("v")
                .open();
        FutureTask<Boolean> next = new FutureTask<>(rows::next);
        new Thread(next).start();
        arrived.acquire();

        Thread closer = new Thread(rows::close);
        closer.start();
        while (closer.isAlive() && closer.getState() != Thread.State.BLOCKED) {
            closer.join(1);
        }
        boolean waited = closer.isAlive();
        mayGoOn.complete(null);
        closer.join();

        assertThat(waited).isTrue();
        assertThatThrownBy(next::get).hasRootCauseMessage("The stream is closed.");
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptStopsTheRunAtOnceAndStaysSet(FileFormat format) {
        AtomicInteger chunks = new AtomicInteger();
        Pipeline rows = table(format).filter((chunk, kept) -> {
            if (chunks.incrementAndGet() == 2) {
                Thread.currentThread().interrupt();
            }
        });
        boolean staysSet;
        try {
            assertThatThrownBy(() -> rows.into(format.sink(folder)))
                    .isInstanceOf(ResourceException.class)
                    .hasMessageContaining("was interrupted");
        } finally {
            staysSet = Thread.interrupted();
        }

        assertThat(staysSet).isTrue();
        assertThat(chunks).hasValue(2);
        assertThat(format.source(folder).getCol("n").size()).isEqualTo(ROWS);
    }

    private Pipeline table(FileFormat format) {
        Numbered.rows(ROWS, 1).into(format.sink(folder));
        return Pipeline.from(format.source(folder))
                .with(Settings.defaults().withThreads(4).withMemory(2 << 20).withTempDir(folder));
    }
}
