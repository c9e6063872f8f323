package io.dstream.sinks.bcols;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.sinks.bcols.internal.BcolsWriter;
import java.nio.file.Path;

/**
 * Writes a Bcols folder, which the Go package can read. It is immutable.
 *
 * <p>Bcols holds integers, floats and strings. A null float is stored as a NaN that is read back as null. Other nulls
 * are refused, and so are other types, a line break in a string and a name that is no file name. Segments and the order of columns are not kept.
 */
public final class BcolsSink implements Sink {
    private final Path folder;
    private final boolean snappy;

    private BcolsSink(Path folder, boolean snappy) {
        this.folder = folder;
        this.snappy = snappy;
    }

    /** Writes a folder that appears only when it is complete. It replaces only an empty one or another Bcols table. */
    public static BcolsSink to(Path folder) {
        return new BcolsSink(folder, false);
    }

    /** Compresses by Snappy, which is faster than the default, gzip, but gives larger files. */
    public BcolsSink snappy() {
        return new BcolsSink(folder, true);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        return new BcolsWriter(schema, folder, snappy, run);
    }

    @Override
    public boolean canStartOver() {
        return true;
    }
}
