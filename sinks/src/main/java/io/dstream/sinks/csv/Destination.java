package io.dstream.sinks.csv;

import io.dstream.sources.Compression;
import io.dstream.sources.StagedFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Where bytes go.
 *
 * @param isStaged whether nothing shows until the commit
 */
record Destination(String name, boolean isStaged, @Nullable Compression compression, Opener opener) {
    static Destination of(Path path) {
        Compression compression = Compression.of(path).orElse(null);
        if (StagedFile.isSpecial(path)) {
            return new Destination(path.toString(), false, compression, () -> {
                OutputStream stream = Files.newOutputStream(path, StandardOpenOption.APPEND);
                return new Output(stream, stream, stream);
            });
        }
        return new Destination(path.toString(), true, compression, () -> {
            StagedFile file = new StagedFile(path);
            return new Output(file.stream(), file::commit, file);
        });
    }

    static Destination of(OutputStream stream, String name) {
        return new Destination(name, false, null, () -> new Output(stream, stream::flush, () -> {}));
    }

    interface Opener {
        Output open() throws IOException;
    }

    /** An open destination, with what to close to complete it and what to close in any case. */
    record Output(OutputStream stream, Closeable commit, Closeable release) {}
}
