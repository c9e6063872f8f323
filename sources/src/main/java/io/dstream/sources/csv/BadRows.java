package io.dstream.sources.csv;

import io.dstream.sources.csv.internal.split.CsvOptions.BadRowPolicy;
import io.dstream.sources.csv.internal.split.CsvOptions.Diversion;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What to do, instead of failing, with a row that has the wrong number of fields, a broken quote, or a value that does not
 * fit a declared type. Their count is given in a notice, and by {@link #count}.
 */
public final class BadRows {
    final BadRowPolicy policy;

    private volatile long count;

    private BadRows(boolean pads, @Nullable Diversion diversion) {
        this.policy = new BadRowPolicy(pads, diversion, rows -> count = rows);
    }

    /** Drops bad rows. */
    public static BadRows skip() {
        return new BadRows(false, null);
    }

    /** Makes missing fields and misfit values null. Extra fields and broken quotes are still errors. */
    public static BadRows pad() {
        return new BadRows(true, null);
    }

    /**
     * Drops bad rows and writes them, as they were and under their header, to a file that can be mended and read. It appears
     * when the run has succeeded, and never replaces an input. If there is no bad row, an existing file is left alone.
     */
    public static BadRows divertTo(Path file) {
        return new BadRows(false, new Diversion(file.toString(), file, null));
    }

    /**
     * Drops bad rows and writes them likewise to a stream, under a name for messages. Each run writes the header and its bad rows as
     * it commits. The stream is flushed but not closed.
     */
    public static BadRows divertTo(OutputStream stream, String name) {
        return new BadRows(false, new Diversion(name, null, stream));
    }

    /** Returns the number of bad rows in the latest pass that ended or was closed. */
    public long count() {
        return count;
    }
}
