package io.dstream.sinks.arrow;

import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.arrow.internal.IpcWriter;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sources.Compression;
import io.dstream.sources.arrow.internal.scan.ArrowSetup;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes Arrow IPC, by default in the file format and uncompressed. Segments are not kept. It is immutable.
 *
 * <p>It needs Arrow's optional jars and {@code --add-opens=java.base/java.nio=ALL-UNNAMED}.
 */
public final class ArrowSink implements Sink {
    private final Destination destination;
    private final boolean isStream;
    private final @Nullable Compression compression;

    private ArrowSink(Destination destination, boolean isStream, @Nullable Compression compression) {
        ArrowSetup.require();
        this.destination = destination;
        this.isStream = isStream;
        this.compression = compression;
    }

    /** Writes a file that appears only when it is complete, and may be an input of the same run. */
    public static ArrowSink to(Path file) {
        if (Compression.of(file).isPresent()) {
            throw new PlanException(
                    Messages.aboutFile(
                            file,
                            ": Arrow compresses inside the file, by zstd or lz4. Ask for that, and leave out the last extension."));
        }
        return new ArrowSink(Destination.of(file), false, null);
    }

    /** Writes the stream format to a stream, under a name for messages. The stream is flushed but not closed. */
    public static ArrowSink to(OutputStream stream, String name) {
        return new ArrowSink(Destination.of(stream, name), true, null);
    }

    /** Writes the stream format, which has no index at its end. */
    public ArrowSink streamFormat() {
        return new ArrowSink(destination, true, compression);
    }

    /** Compresses each buffer by zstd. */
    public ArrowSink zstd() {
        return new ArrowSink(destination, isStream, Compression.ZSTD);
    }

    /** Compresses each buffer by lz4, which is faster than zstd but gives larger files. */
    public ArrowSink lz4() {
        return new ArrowSink(destination, isStream, Compression.LZ4);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        return new IpcWriter(schema, destination, isStream, compression, run);
    }

    @Override
    public boolean canStartOver() {
        return destination.isStaged();
    }
}
