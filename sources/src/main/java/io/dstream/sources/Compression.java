package io.dstream.sources;

import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Settings;
import io.dstream.internal.codec.NativeLibrary;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.sources.internal.codec.Lz4Frame;
import io.dstream.sources.internal.codec.Members;
import io.dstream.sources.internal.codec.WindowedDecoders;
import io.dstream.sources.internal.io.Input;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.LongConsumer;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** The ways that a text file may be compressed. They go by extension, since text can start like a magic number. */
public enum Compression {
    GZIP(".gz .gzip"),
    BZIP2(".bz2"),
    XZ(".xz"),
    ZSTD(".zst .zstd"),
    LZ4(".lz4");

    /** The most text in which xz and bzip2 look for repeats. The members that the sinks write are seldom longer. */
    public static final int WINDOW = 1 << 20;

    private static final int BUFFER_BYTES = 1 << 18;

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
        return compress(out, WINDOW);
    }

    public OutputStream compress(OutputStream out, int window) throws IOException {
        return switch (this) {
            case GZIP -> new GzipCompressorOutputStream(out);
            case BZIP2 -> new BZip2CompressorOutputStream(out, BZip2CompressorOutputStream.chooseBlockSize(window));
            case XZ -> {
                LZMA2Options options = new LZMA2Options();
                options.setDictSize(window);
                yield new XZOutputStream(out, options);
            }
            case ZSTD -> {
                NativeLibrary.ZSTD.require();
                yield ZstdCompressorOutputStream.builder()
                        .setOutputStream(out)
                        .setChecksum(true)
                        .get();
            }
            case LZ4 -> Lz4Frame.compress(out);
        };
    }

    /** Returns a bound on the memory of an encoder, on the heap or outside it. */
    public long encoderBytes(int window) {
        return switch (this) {
            case GZIP, LZ4 -> 1 << 19;
            case BZIP2, XZ -> (3 << 19) + 12L * window;
            case ZSTD -> 4 << 20;
        };
    }

    /**
     * Returns a stream that reads all members, and that closes the given one, at once if it does not start like one. It
     * refuses a dictionary or a window that the default memory budget cannot hold.
     */
    public InputStream decompress(InputStream in) throws IOException {
        return decompress(in, Settings.defaults().memory(), bytes -> {});
    }

    private InputStream decompress(InputStream in, long budget, LongConsumer allocating) throws IOException {
        InputStream raw = new BufferedInputStream(in, BUFFER_BYTES);
        try {
            return switch (this) {
                case GZIP -> new Members(raw, GzipCompressorInputStream::new);
                case BZIP2 -> new Members(raw, BZip2CompressorInputStream::new);
                case XZ -> new Members(raw, member -> WindowedDecoders.xz(member, budget, allocating));
                case ZSTD -> WindowedDecoders.zstd(raw, budget);
                case LZ4 -> new Members(raw, Lz4Frame::new);
            };
        } catch (IOException failure) {
            raw.close();
            throw new IOException("it is damaged, or not compressed as its extension says", failure);
        } catch (ResourceException failure) {
            raw.close();
            throw failure;
        }
    }

    public Input decompress(Input compressed) {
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
        public Object version() throws IOException {
            return compressed.version();
        }

        @Override
        public InputStream open(Run run) throws IOException {
            MemoryReservation dictionary = MemoryBudget.of(run).newAllowance();
            LongAccumulator largest = new LongAccumulator(Math::max, 0);
            InputStream text =
                    compression.decompress(compressed.open(run), run.settings().memory(), bytes -> {
                        largest.accumulate(bytes);
                        dictionary.hold(largest.get());
                    });
            return new FilterInputStream(text) {
                @Override
                public void close() throws IOException {
                    dictionary.release();
                    super.close();
                }
            };
        }

        @Override
        public Input stored() {
            return compressed;
        }
    }
}
