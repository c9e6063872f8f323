package io.dstream.sources;

import io.dstream.Settings;
import io.dstream.sources.internal.codec.StreamCodecs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The ways that a text file may be compressed. They go by extension, since text can start like a magic number. */
public enum Compression {
    GZIP(".gz .gzip"),
    BZIP2(".bz2"),
    XZ(".xz"),
    ZSTD(".zst .zstd"),
    LZ4(".lz4");

    private final String extensions;

    Compression(String extensions) {
        this.extensions = extensions;
    }

    /** Returns the compression that a file's extension names, if any. */
    public static Optional<Compression> of(Path path) {
        String name = path.toString().toLowerCase(Locale.ROOT);
        for (Compression compression : values()) {
            for (String extension : compression.extensions.split(" ", -1)) {
                if (name.endsWith(extension)) {
                    return Optional.of(compression);
                }
            }
        }
        return Optional.empty();
    }

    /** Returns a stream that writes one member. Members written one after another read as one file. */
    public OutputStream compress(OutputStream out) throws IOException {
        return StreamCodecs.compress(this, out, StreamCodecs.WINDOW);
    }

    /**
     * Returns a stream that reads all members, and that closes the given one, at once if it does not start like one. It
     * refuses a dictionary or a window that the default memory budget cannot hold.
     */
    public InputStream decompress(InputStream in) throws IOException {
        return StreamCodecs.decompress(this, in, Settings.defaults().memory(), bytes -> {}, null);
    }
}
