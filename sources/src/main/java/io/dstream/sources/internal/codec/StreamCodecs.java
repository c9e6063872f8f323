package io.dstream.sources.internal.codec;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdOutputStream;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.codec.NativeLibrary;
import io.dstream.sources.Compression;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.LongConsumer;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** The encoder and the decoder of each {@link Compression}. */
public final class StreamCodecs {
    /** The most text in which xz and bzip2 look for repeats. The members that the sinks write are seldom longer. */
    public static final int WINDOW = 1 << 20;

    private static final int BUFFER_BYTES = 1 << 17;

    private static final int TEXT_BEFORE_WORKERS = 3 << 20;

    private StreamCodecs() {}

    public static OutputStream compress(Compression format, OutputStream out, int window) throws IOException {
        return switch (format) {
            case GZIP -> new GzipCompressorOutputStream(out);
            case BZIP2 -> new BZip2CompressorOutputStream(out, BZip2CompressorOutputStream.chooseBlockSize(window));
            case XZ -> {
                LZMA2Options options = new LZMA2Options();
                options.setDictSize(window);
                yield new XZOutputStream(out, options);
            }
            case ZSTD -> {
                NativeLibrary.ZSTD.require();
                // Not through commons-compress, which calls methods that the zstd-jni of Spark 3.5 lacks.
                yield new ZstdOutputStream(out).setChecksum(true);
            }
            case LZ4 -> Lz4Frame.compress(out);
        };
    }

    /** Writes some text as one member, and closes the stream. The encoders that take it all at once are the faster ones. */
    public static void compressWhole(Compression format, byte[] text, OutputStream out, int window) throws IOException {
        try (out) {
            if (format == Compression.ZSTD) {
                NativeLibrary.ZSTD.require();
                try (ZstdCompressCtx zstd = new ZstdCompressCtx().setChecksum(true)) {
                    out.write(zstd.compress(text));
                }
            } else if (format == Compression.GZIP && Libdeflate.IS_LOADED) {
                out.write(Libdeflate.gzip(text));
            } else {
                try (OutputStream member = compress(format, out, window)) {
                    member.write(text);
                }
            }
        }
    }

    /** Returns a bound on the memory of an encoder, on the heap or outside it. */
    public static long encoderBytes(Compression format, int window) {
        return switch (format) {
            case GZIP -> 1 << 20;
            case LZ4 -> 1 << 19;
            case BZIP2, XZ -> (3 << 19) + 12L * window;
            case ZSTD -> 4 << 20;
        };
    }

    /** Tells of each dictionary before it is allocated, and refuses one that the budget cannot hold. The workers of a run may help. */
    public static InputStream decompress(
            Compression format, InputStream in, long budget, LongConsumer allocating, @Nullable Run run)
            throws IOException {
        InputStream raw = new BufferedInputStream(in, BUFFER_BYTES);
        try {
            return switch (format) {
                case GZIP -> gzip(raw, run);
                case BZIP2 -> new Bzip2Input(raw, run);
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

    /** Workers come in at the first member that starts beyond a sample, so files of one member pay nothing for them. */
    private static InputStream gzip(InputStream raw, @Nullable Run run) throws IOException {
        return new Members(raw, GzipMember::new) {
            private long length;

            @Override
            protected int readSome(byte[] bytes, int start, int room) throws IOException {
                int count = super.readSome(bytes, start, room);
                length += count;
                return count;
            }

            @Override
            InputStream openLater(InputStream stored) throws IOException {
                InputStream all =
                        run != null && length >= TEXT_BEFORE_WORKERS ? GzipPieces.ifPossible(stored, run) : null;
                return all == null ? super.openLater(stored) : all;
            }
        };
    }
}
