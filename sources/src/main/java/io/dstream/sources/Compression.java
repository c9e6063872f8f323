package io.dstream.sources;

import io.dstream.Run;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorOutputStream;

/** The ways that a text file may be compressed. They go by extension, since text can start like a magic number. */
public enum Compression {
    GZIP(".gz", CompressorStreamFactory.GZIP),
    BZIP2(".bz2", CompressorStreamFactory.BZIP2),
    XZ(".xz", CompressorStreamFactory.XZ),
    ZSTD(".zst", CompressorStreamFactory.ZSTANDARD);

    private static final int BUFFER_BYTES = 1 << 16;

    private final String extension;
    private final String codec;

    Compression(String extension, String codec) {
        this.extension = extension;
        this.codec = codec;
    }

    /** Returns the compression that a file's extension names, if any. */
    public static Optional<Compression> of(Path path) {
        String name = path.toString().toLowerCase(Locale.ROOT);
        for (Compression compression : values()) {
            if (name.endsWith(compression.extension)) {
                return Optional.of(compression);
            }
        }
        return Optional.empty();
    }

    /** Returns a stream that writes one member. Members written one after another read as one file. */
    public OutputStream compress(OutputStream out) throws IOException {
        if (this == ZSTD) {
            return ZstdCompressorOutputStream.builder()
                    .setOutputStream(out)
                    .setChecksum(true)
                    .get();
        }
        return new CompressorStreamFactory().createCompressorOutputStream(codec, out);
    }

    Input decompress(Input compressed) {
        return new Decompressed(compressed, codec);
    }

    private record Decompressed(Input compressed, String codec) implements Input {
        @Override
        public String name() {
            return compressed.name();
        }

        @Override
        public long size() {
            return compressed.size();
        }

        @Override
        public boolean isFile(Path path) {
            return compressed.isFile(path);
        }

        @Override
        public Object version() throws IOException {
            return compressed.version();
        }

        @Override
        public InputStream open(Run run) throws IOException {
            InputStream raw = new BufferedInputStream(compressed.open(run), BUFFER_BYTES);
            try {
                // Without this flag, reading stops silently after the first member.
                return new CompressorStreamFactory(/* decompressUntilEOF= */ true)
                        .createCompressorInputStream(codec, raw);
            } catch (IOException failure) {
                raw.close();
                throw new IOException("it is damaged, or not compressed as its extension says", failure);
            }
        }
    }
}
