package io.dstream.sources.parquet;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.brotli.BrotliCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.parquet.format.CompressionCodec;

/** Decompresses pages as streams. Snappy and lz4 are far slower so, and come here only for pages that do not fit. */
final class PageStreams {
    /** Snappy compresses blocks of this size, and never refers further back. */
    private static final int SNAPPY_WINDOW = 1 << 16;

    private PageStreams() {}

    static InputStream decompress(CompressionCodec codec, InputStream in) {
        try {
            return switch (codec) {
                case ZSTD -> new ZstdInputStreamNoFinalizer(in);
                case SNAPPY -> new SnappyCompressorInputStream(in, SNAPPY_WINDOW);
                case LZ4_RAW -> new BlockLZ4CompressorInputStream(in);
                case GZIP -> new GZIPInputStream(in, 1 << 13);
                case BROTLI -> new BrotliCompressorInputStream(in);
                default -> throw Fault.unsupported("the codec " + codec);
            };
        } catch (IOException malformed) {
            throw PageCodecs.undecodable();
        }
    }
}
