package io.dstream.testing.format;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Dstream;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.exec.Failures;
import io.dstream.internal.spill.TempFile;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.chart.Chart;
import io.dstream.sinks.jsonl.JsonlSink;
import io.dstream.sinks.packed.PackedSink;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.Opener;
import io.dstream.sources.arrow.Arrow;
import io.dstream.sources.csv.BadRows;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.internal.io.NamedChannel;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.saved.Load;
import io.dstream.transforms.CachedPipeline;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OwnStreamsTest {
    private static final String ROWS = "k,v\n1,é😀\n2,b\n";
    private static final int MANY = 200_000;

    /** More than is kept of a stream in memory. */
    private static final byte[] LONG_CSV = IntStream.range(0, MANY)
            .mapToObj(row -> row + ",some text\n")
            .collect(Collectors.joining("", "k,v\n", ""))
            .getBytes(StandardCharsets.UTF_8);

    @TempDir
    private Path folder;

    private final AtomicInteger open = new AtomicInteger();

    private static final class Collected extends ByteArrayOutputStream {
        private boolean isFlushed;

        @Override
        public void flush() {
            isFlushed = true;
        }

        @Override
        public void close() {
            throw new AssertionError("The stream is not the writer's to close.");
        }
    }

    private InputStream counted(byte[] bytes) {
        open.incrementAndGet();
        return new ByteArrayInputStream(bytes) {
            private boolean isClosed;

            @Override
            public void close() {
                open.addAndGet(isClosed ? 0 : -1);
                isClosed = true;
            }
        };
    }

    private static long count(Dstream rows) {
        long count = 0;
        while (rows.next()) {
            count += rows.chunk().size();
        }
        return count;
    }

    private Settings withoutTemporaryFiles() {
        return Settings.defaults().withTempDir(folder.resolve("missing"));
    }

    @Test
    void readerIsReadAgainAndLeftOpen() throws IOException {
        Reader halves = new StringReader(ROWS) {
            @Override
            public int read(char[] into, int start, int length) throws IOException {
                return super.read(into, start, Math.min(length, 1));
            }
        };
        try (Csv csv = Csv.read(halves, "text").encoding(StandardCharsets.ISO_8859_1)) {
            assertRows(csv, ROWS);
            assertRows(csv, ROWS);
        }
        assertThat(halves.read()).isEqualTo(-1);
        assertRows(Jsonl.read(new StringReader("{\"a\": \"é\"}\n"), "text"), "a\né\n");
    }

    @Test
    void halfOfASurrogatePairFailsEveryPass() {
        Csv csv = Csv.read(new StringReader("a\nx\ud83dy\n"), "text");

        assertThatThrownBy(csv::memCopy).hasMessageContaining("surrogate");
        assertThatThrownBy(csv::memCopy).hasMessageContaining("surrogate");
    }

    /** Returns a stream that throws after some bytes, and has then ended, as a broken download has. */
    private static InputStream brokenOff(byte[] bytes, int length, Exception failure) {
        return new ByteArrayInputStream(bytes, 0, length) {
            private boolean hasFailed;

            @Override
            public synchronized int read(byte[] into, int start, int most) {
                if (available() == 0 && !hasFailed) {
                    hasFailed = true;
                    throw Failures.rethrow(failure);
                }
                return super.read(into, start, most);
            }
        };
    }

    @Test
    void streamThatBrokeOffNeverPassesForWhole() {
        for (Exception failure : List.of(new IOException("no network"), new IllegalStateException("no network"))) {
            Csv csv = Csv.read(brokenOff(LONG_CSV, "k,v\n0,some text\n".length(), failure), "download");

            assertThatThrownBy(csv::memCopy).hasMessageContaining("no network");
            assertThatThrownBy(csv::memCopy).hasMessageContaining("no network");
        }
    }

    @Test
    void streamThatBreaksOffIsNotTakenForDamagedArrow() {
        byte[] bytes = written(out -> ArrowSink.to(out, "a"));
        for (Exception failure : List.of(new IOException("no network"), new IllegalStateException("no network"))) {
            Source arrow = Arrow.read(() -> brokenOff(bytes, bytes.length / 2, failure), "download");

            assertThatThrownBy(arrow::memCopy)
                    .isInstanceOf(ResourceException.class)
                    .hasRootCause(failure);
        }
    }

    @Test
    void openerNeedsNoCopyAndItsStreamsAreClosed() {
        Source csv = Pipeline.from(Csv.read(() -> counted(LONG_CSV), "blob")).with(withoutTemporaryFiles());
        try (Dstream rows = csv.open()) {
            assertThat(count(rows)).isEqualTo(MANY);
            rows.reset();
            assertThat(count(rows)).isEqualTo(MANY);
            rows.reset();
            rows.next();
        }
        assertThat(open).hasValue(0);
    }

    @Test
    void openerThatGivesOtherBytesIsRefused() {
        AtomicReference<String> text = new AtomicReference<>("a\n1\n");
        Csv csv = Csv.read(() -> counted(text.get().getBytes(StandardCharsets.UTF_8)), "blob");
        assertRows(csv, "a\n1\n");
        text.set("a\n2\n");

        assertThatThrownBy(csv::memCopy).hasMessageContainingAll("blob", "other bytes");
        assertThat(open).hasValue(0);
    }

    private static byte[] written(Function<OutputStream, Sink> sink) {
        Collected out = new Collected();
        Csv.parse(ROWS).into(sink.apply(out));
        assertThat(out.isFlushed).isTrue();
        return out.toByteArray();
    }

    @Test
    void formatsGoThroughStreamsAndChannels() {
        byte[] parquet = written(out -> ParquetSink.to(out, "p"));
        byte[] saved = written(out -> Save.to(out, "s"));
        byte[] arrow = written(out -> ArrowSink.to(out, "a"));
        byte[] jsonl = written(out -> JsonlSink.to(out, "j"));

        assertRows(Parquet.read(new SeekableInMemoryByteChannel(parquet), "p"), ROWS);
        assertRows(Load.from(new SeekableInMemoryByteChannel(saved), "s"), ROWS);
        assertRows(Arrow.read(() -> counted(arrow), "a"), ROWS);
        assertRows(Jsonl.read(() -> counted(jsonl), "j"), ROWS);
        assertThat(open).hasValue(0);
        assertRows(
                Pipeline.from(Parquet.read(new SeekableInMemoryByteChannel(parquet), "s3://b/p")
                                .sourceColumn("file"))
                        .select("file"),
                "file\ns3://b/p\ns3://b/p\n");
        assertThatThrownBy(() -> Parquet.read(new SeekableInMemoryByteChannel(saved), "blob")
                        .memCopy())
                .hasMessageContaining("blob is not a Parquet file");
    }

    @Test
    void channelsOfAnOpenerAreClosed() {
        byte[] parquet = written(out -> ParquetSink.to(out, "p"));
        byte[] saved = written(out -> Save.to(out, "s"));
        List<SeekableByteChannel> opened = new ArrayList<>();
        Function<byte[], Opener<SeekableByteChannel>> opener = bytes -> () -> {
            opened.add(new SeekableInMemoryByteChannel(bytes));
            return opened.get(opened.size() - 1);
        };

        assertRows(Parquet.read(opener.apply(parquet), "p"), ROWS);
        assertRows(Load.from(opener.apply(saved), "s"), ROWS);
        assertThat(opened).isNotEmpty().noneMatch(SeekableByteChannel::isOpen);
    }

    @Test
    void matrixAndChartGoToStreamsAsToFiles() throws IOException {
        Source table = Csv.parse("x,y\n1,2.5\n2,3.5\n");
        Collected values = new Collected();
        Collected description = new Collected();
        Collected picture = new Collected();
        table.into(PackedSink.to(values, description, "m"));
        table.into(PackedSink.to(folder.resolve("m.packed")));
        Chart.line("x", "y").save(table, picture, "a.svg");
        Chart.line("x", "y").save(table, folder.resolve("a.svg"));

        assertThat(folder.resolve("m.packed")).hasBinaryContent(values.toByteArray());
        assertThat(folder.resolve("m.packed.json")).hasBinaryContent(description.toByteArray());
        assertThat(folder.resolve("a.svg")).hasBinaryContent(picture.toByteArray());
    }

    @Test
    void wrongGuessOfATypeWritesNothingTwice() {
        byte[] late = (new String(LONG_CSV, StandardCharsets.UTF_8) + "0.5,x\n").getBytes(StandardCharsets.UTF_8);
        Collected out = new Collected();
        Csv.read(() -> counted(late), "blob").into(Save.to(out, "s"));

        assertThat(Load.from(new SeekableInMemoryByteChannel(out.toByteArray()), "s")
                        .getCol("k")
                        .size())
                .isEqualTo(MANY + 1);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void badRowsGoToAStreamOnceAndOnlyIfTheRunSucceeds() throws IOException {
        Collected bad = new Collected();
        Pipeline rows = Pipeline.from(Csv.parse("k,v\n1,2\nten,3\n2,4\n")
                        .type("k", Type.INT64)
                        .badRows(BadRows.divertTo(bad, "rejects")))
                .with(Settings.defaults().withTempDir(folder));
        Pipeline failing = rows.sort("v").filter((chunk, kept) -> {
            throw new IllegalStateException("mine");
        });

        assertThatThrownBy(failing::memCopy).hasMessage("mine");
        assertThat(bad.size()).isZero();

        assertThat(rows.center("v").stack(rows).into(JsonlSink.to(new Collected(), "j")))
                .isEqualTo(4);
        assertThat(bad.toString(StandardCharsets.UTF_8)).isEqualTo("k,v\nten,3\n");
        assertThat(bad.isFlushed).isTrue();
        assertThat(temporaryFiles()).isZero();
    }

    @Test
    void streamCannotBeAppendedTo() {
        assertThatThrownBy(
                        () -> Csv.parse(ROWS).into(Save.to(new Collected(), "s").append()))
                .hasMessageContaining("Cannot append to s");
    }

    /** The files have no names, so only the system's list of open ones shows them. */
    private long temporaryFiles() throws IOException {
        long count = 0;
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors) {
                try {
                    count += Files.readSymbolicLink(descriptor).startsWith(folder.toRealPath()) ? 1 : 0;
                } catch (NoSuchFileException closedMeanwhile) {
                    // It was another thread's.
                }
            }
        }
        return count;
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void closingFreesTheCopyOfAStreamAndACache() throws IOException {
        Csv csv = Csv.read(counted(LONG_CSV), "upload");
        Pipeline rows = Pipeline.from(csv.chunkSize(5)).with(Settings.defaults().withTempDir(folder));
        CachedPipeline cache = rows.cache();
        Pipeline counting = cache.aggregate("n = count()");
        assertRows(counting, "n\n" + MANY + "\n");
        long ofBoth = temporaryFiles();

        csv.close();
        assertThat(temporaryFiles()).isBetween(1L, ofBoth - 1);
        assertThatThrownBy(rows::memCopy).hasMessageContainingAll("upload", "has been closed");
        assertThat(cache.getCol("k").size()).isEqualTo(MANY);

        try (Dstream underWay = cache.open()) {
            cache.close();
            assertThat(temporaryFiles()).isZero();
            assertThatThrownBy(() -> count(underWay)).hasMessageContaining("has been closed");
        }
        assertThatThrownBy(counting::memCopy).hasMessageContaining("has been closed");
        assertThat(open).hasValue(1);
    }

    private static void assertInterruptSparesOthers(Source shared) {
        Source source = Pipeline.from(shared).with(shared.settings().withThreads(1));
        try (Dstream other = source.open()) {
            other.next();
            long first = other.chunk().size();
            try (Dstream interrupted = source.open()) {
                Thread.currentThread().interrupt();
                assertThatThrownBy(() -> count(interrupted)).hasMessageContaining("interrupted");
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
            assertThat(first + count(other)).isEqualTo(MANY);
        }
        assertThat(source.getCol("k").size()).isEqualTo(MANY);
    }

    @Test
    void interruptedReaderSparesTheOthers() throws IOException {
        Path file = folder.resolve("a.parquet");
        try (Csv spooled = Csv.read(counted(LONG_CSV), "upload");
                CachedPipeline cache = Pipeline.from(spooled).cache()) {
            cache.into(ParquetSink.to(file));
            assertInterruptSparesOthers(spooled);
            assertInterruptSparesOthers(cache);
        }
        try (FileChannel channel = FileChannel.open(file)) {
            assertInterruptSparesOthers(Parquet.read(channel, "channel"));
        }
    }

    @Test
    void interruptAtTheMomentOfAReadClosesNothingShared() throws IOException {
        Path file = Files.write(folder.resolve("bytes"), new byte[] {1, 2, 3});
        byte[] read = new byte[2];
        try (TempFile shared = TempFile.shared("cache", folder);
                FileChannel channel = FileChannel.open(file)) {
            shared.append(new byte[] {7}, 0, 1);
            Thread.currentThread().interrupt();
            try {
                shared.read(0, read, 0, 1);
                NamedChannel.of(channel, "c").inputs().get(0).open().read(2, read, 1, 1);
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
            assertThat(read).containsExactly(7, 3);
            assertThat(channel.isOpen()).isTrue();

            shared.append(new byte[] {8}, 0, 1);
            shared.read(0, read, 0, 2);
            assertThat(read).containsExactly(7, 8);
        }
    }
}
