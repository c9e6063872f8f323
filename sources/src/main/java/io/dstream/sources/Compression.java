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
    GZIP(CompressorStreamFactory.GZIP, ".gz .gzip"),
    BZIP2(CompressorStreamFactory.BZIP2, ".bz2"),
    XZ(CompressorStreamFactory.XZ, ".xz"),
    ZSTD(CompressorStreamFactory.ZSTANDARD, ".zst .zstd"),
    LZ4(CompressorStreamFactory.LZ4_FRAMED, ".lz4");

    private static final int BUFFER_BYTES = 1 << 18;

    private final String codec;
    private final String extensions;

    Compression(String codec, String extensions) {
        this.codec = codec;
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
        if (this == ZSTD) {
            return ZstdCompressorOutputStream.builder()
                    .setOutputStream(out)
                    .setChecksum(true)
                    .get();
        }
        if (this == LZ4) {
            return Lz4.compress(out);
        }
        return new CompressorStreamFactory().createCompressorOutputStream(codec, out);
    }

    /** Returns a stream that reads all members, and that closes the given one, at once if it does not start like one. */
    public InputStream decompress(InputStream in) throws IOException {
        InputStream raw = new BufferedInputStream(in, BUFFER_BYTES);
        try {
            // Without this flag, reading stops silently after the first member.
            InputStream members =
                    new CompressorStreamFactory(/* decompressUntilEOF= */ true).createCompressorInputStream(codec, raw);
            return this == LZ4 ? Lz4.confirmingEnd(members) : members;
        } catch (IOException failure) {
            raw.close();
            throw new IOException("it is damaged, or not compressed as its extension says", failure);
        }
    }

    Input decompress(Input compressed) {
        return new Decompressed(compressed, this);
    }

    private record Decompressed(Input compressed, Compression compression) implements Input {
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
            return compression.decompress(compressed.open(run));
        }
    }
}
