package io.dstream.benchmarks;

import io.dstream.DataFrame;
import io.dstream.internal.codec.TableWriter;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.saved.Load;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Encodes and decodes all eight columns. The file that is decoded is in the page cache. */
public class SavedFile extends Kernels {
    private DataFrame trips;
    private Path file;

    @Setup
    public void prepare() throws IOException {
        trips = table(Shape.PLAIN);
        file = Files.createTempFile("trips", ".dstream");
        trips.into(Save.to(file));
    }

    @TearDown
    public void delete() throws IOException {
        Files.delete(file);
    }

    @Benchmark
    public long encode() {
        return from(trips)
                .into((schema, run) -> new TableWriter(schema, run, OutputStream.nullOutputStream(), "nowhere"));
    }

    @Benchmark
    public long decode() {
        return drain(from(Load.from(file)));
    }
}
