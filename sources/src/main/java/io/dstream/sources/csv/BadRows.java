package io.dstream.sources.csv;

import io.dstream.sources.csv.internal.split.CsvOptions.BadRowPolicy;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What to do, instead of failing, with a row that has the wrong number of fields, a broken quote, or a value that does not
 * fit a declared type. Their count is given in a notice, and by {@link #count}.
 */
public final class BadRows {
    final BadRowPolicy policy;

    private volatile long count;

    private BadRows(boolean pads, @Nullable Path file) {
        this.policy = new BadRowPolicy(pads, file, rows -> count = rows);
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
        return new BadRows(false, file);
    }

    /** Returns the number of bad rows in the latest pass that ended or was closed. */
    public long count() {
        return count;
    }
}
