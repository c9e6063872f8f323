package io.dstream.sources.parquet.internal.page;

import io.dstream.sources.internal.codec.WindowedDecoders;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.brotli.BrotliCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.parquet.format.CompressionCodec;

/** Decompresses pages as streams. Snappy and lz4 are far slower so, and come here only for pages that do not fit. */
final class PageStreams {
    /** The decoder of Snappy allocates so many times its window. */
    private static final int SNAPPY_BYTES_PER_WINDOW_BYTE = 3;

    private PageStreams() {}

    /** Returns a stream that keeps at most about so many bytes to refer back to. */
    static InputStream decompress(CompressionCodec codec, InputStream in, long memory) throws IOException {
        return switch (codec) {
            case ZSTD -> WindowedDecoders.zstd(in, memory);
            // Most writers refer back 64 KiB at most, but the format sets no limit.
            case SNAPPY -> new SnappyCompressorInputStream(in, (int) (memory / SNAPPY_BYTES_PER_WINDOW_BYTE));
            case LZ4_RAW -> new BlockLZ4CompressorInputStream(in);
            case LZ4 -> throw new IOException("the old LZ4 cannot be streamed");
            case GZIP -> new GZIPInputStream(in, 1 << 13);
            case BROTLI -> new BrotliCompressorInputStream(in);
            default -> throw ParquetDecodingException.unsupported("the codec " + codec);
        };
    }

    /** Tells whether a page that failed as a stream might be read with more memory. */
    static boolean mayLackMemory(CompressionCodec codec, Exception failure) {
        boolean isBadOffset =
                failure instanceof IndexOutOfBoundsException || failure.getCause() instanceof IllegalArgumentException;
        return codec == CompressionCodec.LZ4
                || failure instanceof WindowedDecoders.TooLarge
                || (codec == CompressionCodec.SNAPPY && isBadOffset);
    }
}
