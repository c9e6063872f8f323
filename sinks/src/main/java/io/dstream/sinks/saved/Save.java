package io.dstream.sinks.saved;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.saved.internal.SavedFileWriter;
import java.io.OutputStream;
import java.nio.file.Path;

/** Writes one compressed {@code .dstream} file that keeps types, nulls and segments, for {@code Load} to read. */
public final class Save implements Sink {
    private final Destination destination;
    private final boolean appends;

    private Save(Destination destination, boolean appends) {
        this.destination = destination;
        this.appends = appends;
    }

    /** Writes a file that appears only when it is complete, and may be an input of the same run. */
    public static Save to(Path file) {
        return new Save(Destination.ofFile(file, SavedFileWriter.FORMAT), false);
    }

    /** Writes to a stream, under a name for messages. It is flushed but not closed. After a failure it lacks the footer. */
    public static Save to(OutputStream stream, String name) {
        return new Save(Destination.of(stream, name), false);
    }

    /**
     * Returns a sink that adds rows to the file, or starts it. Columns are matched by name and widened, as in stacking. The
     * file is written anew, so a failure leaves it as it was.
     */
    public Sink append() {
        return new Save(destination, true);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        return appends
                ? new SavedFileWriter(destination.fileToAppendTo(), schema, run)
                : new SavedFileWriter(destination, schema, run);
    }

    @Override
    public boolean canStartOver() {
        return destination.isStaged();
    }
}
