package io.dstream.testing.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Cancellation;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.DstreamException;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.testing.fixture.Counter;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.Numbered;
import io.dstream.testing.fixture.Traces;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CancellationTest {
    private static final DataFrame TABLE = Numbered.rows(30_000, 1).chunkSize(250);

    private final Cancellation cancellation = new Cancellation();

    @TempDir
    Path folder;

    private Settings small() {
        return Settings.defaults().withThreads(3).withSharedMemory(1 << 20).withTempDir(folder);
    }

    private static void assertCancelled(ThrowingCallable job) {
        assertThatThrownBy(job)
                .isInstanceOfSatisfying(
                        ResourceException.class,
                        failure -> assertThat(failure.kind()).isEqualTo(DstreamException.Kind.CANCELLED));
        assertThat(Thread.currentThread().isInterrupted()).isFalse();
    }

    /** Has another thread cancel a run when it has come so far, and expects it to come no further and to leave nothing. */
    private void assertStopsAt(double part, Pipeline job, FileFormat output) {
        Cancellation own = new Cancellation();
        AtomicInteger laterReports = new AtomicInteger();
        Settings settings = small().withCancellation(own).withProgress(done -> {
            if (own.isCancelled()) {
                laterReports.incrementAndGet();
            } else if (done >= part) {
                CompletableFuture.runAsync(own::cancel).join();
            }
        });
        Traces traces = new Traces(folder, settings);

        assertCancelled(() -> job.with(settings).into(output.sink(folder)));

        assertThat(laterReports).hasValueLessThanOrEqualTo(1);
        assertThat(traces.find()).isEmpty();
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @EnumSource
    void aStepStopsInEachPhase(HoldingJob job) {
        for (double part : new double[] {0.1, 0.55, 0.8}) {
            assertStopsAt(part, job.on(Pipeline.from(TABLE)), FileFormat.CSV);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWriterStops(FileFormat format) {
        assertStopsAt(0.6, Pipeline.from(TABLE), format);
    }

    @ParameterizedTest
    @EnumSource
    void aReaderStops(FileFormat format, @TempDir Path inputs) {
        Pipeline.from(TABLE).with(small()).into(format.sink(inputs));
        Settings settings = small().withCancellation(cancellation);
        Traces traces = new Traces(inputs, settings);

        try (Dstream rows = Pipeline.from(format.source(inputs)).with(settings).open()) {
            assertThat(rows.next()).isTrue();
            cancellation.cancel();

            assertCancelled(rows::next);
        }
        assertThat(traces.find()).isEmpty();
    }

    private Source endless() {
        return Source.of(new Counter() {
            @Override
            public boolean next() {
                first += 2;
                if (first == 1000) {
                    cancellation.cancel();
                }
                return true;
            }
        });
    }

    @Test
    void anEndlessSourceOfTheUsersStopsThoughNoRowComesOut() {
        Pipeline nothing = Pipeline.from(endless())
                .with(small().withCancellation(cancellation))
                .filter((chunk, kept) -> kept.clear());

        assertCancelled(nothing::memCopy);
    }

    @Test
    void aRunWithinAnotherStopsWithIt() {
        Pipeline outer = Pipeline.from(TABLE)
                .with(small().withCancellation(cancellation))
                .filter((chunk, kept) -> Pipeline.from(endless()).count().memCopy());

        assertCancelled(outer::memCopy);
    }

    @Test
    void aRunThatIsCancelledBeforehandLeavesTheOldOutput() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv"), "old");
        cancellation.cancel();

        assertCancelled(() -> Pipeline.from(TABLE)
                .with(small().withCancellation(cancellation))
                .into(CsvSink.to(file)));

        assertThat(file).hasContent("old");
    }
}
