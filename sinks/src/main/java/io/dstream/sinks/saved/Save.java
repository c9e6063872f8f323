package io.dstream.sinks.saved;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.sinks.saved.internal.SavedFileWriter;
import java.nio.file.Path;

/** Writes one compressed {@code .dstream} file that keeps types, nulls and segments, for {@code Load} to read. */
public final class Save implements Sink {
    private final Path path;
    private final boolean appends;

    private Save(Path path, boolean appends) {
        this.path = path;
        this.appends = appends;
    }

    /** Writes a file that appears only when it is complete, and may be an input of the same run. */
    public static Save to(Path file) {
        return new Save(file, false);
    }

    /**
     * Returns a sink that adds rows to the file, or starts it. Columns are matched by name and widened, as in stacking. The
     * file is written anew, so a failure leaves it as it was.
     */
    public Sink append() {
        return new Save(path, true);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        return new SavedFileWriter(path, schema, appends, run);
    }

    @Override
    public boolean canStartOver() {
        return true;
    }
}
