package io.dstream.testing.application;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Cancellation;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.formats.Formats;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.Globs;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.Numbered;
import io.dstream.testing.fixture.ObjectStore;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A run that is stopped or slow does no harm to a file system, nor to the other runs. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharedStorageTest {
    private static final String OLD = "k,v\n1,1.5\n2,2.5\n";

    @TempDir
    Path folder;

    private FileSystem openZipFile() throws IOException {
        return FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"));
    }

    private static void assertFailsWhenInterrupted(Runnable run) {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(run::run).hasMessageContaining("interrupted");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptLeavesAZipFileOpen(FileFormat format) throws IOException {
        try (FileSystem zip = openZipFile()) {
            Csv.parse(OLD).into(format.sink(zip.getPath("data")));
            Csv.parse(OLD).into(CsvSink.to(zip.getPath("data/other.csv")));
        }
        try (FileSystem zip = openZipFile()) {
            Path data = zip.getPath("data");

            assertFailsWhenInterrupted(() -> Formats.read(format.in(data)).memCopy());
            assertFailsWhenInterrupted(
                    () -> Csv.read(Globs.expand(zip, "**/*.csv")).memCopy());
            assertFailsWhenInterrupted(() -> Csv.parse(OLD + "2,3.5\n").into(format.sink(data)));
            try (Dstream rows = format.source(data).open()) {
                rows.next();
                assertFailsWhenInterrupted(() -> {
                    rows.reset();
                    rows.next();
                });
            }

            assertThat(Formats.read(format.in(data)).getCol("v")).hasToString("float64[1.5, 2.5]");
        }
    }

    @Test
    void interruptsAtAnyMomentLeaveAZipFileOpen() throws Exception {
        List<FileFormat> formats = List.of(FileFormat.CSV, FileFormat.PARQUET, FileFormat.BCOLS);
        Source table = Numbered.rows(20_000, 1);
        try (FileSystem zip = openZipFile()) {
            formats.forEach(format -> table.into(format.sink(zip.getPath("data"))));
        }
        try (FileSystem zip = openZipFile()) {
            for (int round = 0; round < 30; round++) {
                Source source = formats.get(round % formats.size()).source(zip.getPath("data"));
                Thread reader = new Thread(new FutureTask<>(source::memCopy));
                reader.start();
                LockSupport.parkNanos(round * 200_000L);
                reader.interrupt();
                reader.join();

                assertThat(source.getCol("v").size()).isEqualTo(20_000);
            }
        }
    }

    @Test
    void anInterruptWhileFilesTakeTheirNamesLeavesAWholeOutput() {
        ObjectStore store = new ObjectStore();
        Path data = store.getPath("/data");
        Csv.parse(OLD).into(FileFormat.BCOLS.sink(data));
        Thread caller = Thread.currentThread();
        store.failWhen(key -> {
            if (key.startsWith("/data/table")) {
                caller.interrupt();
            }
            return Thread.currentThread().isInterrupted();
        });

        try {
            Csv.parse("k,v\n3,3.5\n").into(FileFormat.BCOLS.sink(data));
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }

        store.failWhen(key -> false);
        assertRows(FileFormat.BCOLS.source(data), "k,v\n3,3.5\n");
        assertThat(store.contents().keySet()).noneMatch(key -> key.contains(".tmp"));
    }

    @Test
    void anUploadCanBeCancelled() {
        ObjectStore store = new ObjectStore();
        Cancellation stop = new Cancellation();
        store.failWhen(key -> {
            stop.cancel();
            return false;
        });
        Pipeline table = Pipeline.from(Csv.parse(OLD)).with(Settings.defaults().withCancellation(stop));

        assertThatThrownBy(() -> table.into(FileFormat.BCOLS.sink(store.getPath("/data"))))
                .hasMessage("The run was cancelled.");
        assertThat(store.contents()).isEmpty();
    }

    @Test
    void aSlowStoreHoldsUpNoOtherWrite() throws Exception {
        ObjectStore store = new ObjectStore();
        CompletableFuture<Void> isPublishing = new CompletableFuture<>();
        CompletableFuture<Void> mayGoOn = new CompletableFuture<>();
        store.failWhen(key -> {
            if (key.equals("/a.csv")) {
                isPublishing.complete(null);
                mayGoOn.join();
            }
            return false;
        });
        CompletableFuture<Long> slow =
                CompletableFuture.supplyAsync(() -> Csv.parse(OLD).into(CsvSink.to(store.getPath("/a.csv"))));
        isPublishing.join();

        try {
            CompletableFuture<Long> other = CompletableFuture.supplyAsync(
                    () -> Csv.parse(OLD).into(CsvSink.to(folder.resolve("b.csv"))), task -> new Thread(task).start());
            assertThat(other.get(60, TimeUnit.SECONDS)).isEqualTo(2);
        } finally {
            mayGoOn.complete(null);
        }
        assertThat(slow.join()).isEqualTo(2);
    }
}
