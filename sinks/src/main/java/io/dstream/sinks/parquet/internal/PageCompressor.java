package io.dstream.sinks.parquet.internal;

import com.github.luben.zstd.Zstd;
import io.dstream.ResourceException;
import io.dstream.internal.codec.NativeLibrary;
import io.dstream.sinks.parquet.ParquetCodec;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** Compresses whole pages. */
final class PageCompressor {
    /** Higher levels take twice as long, and gain little on pages that are already encoded. */
    private static final int ZSTD_LEVEL = 1;

    private PageCompressor() {}

    static CompressionCodec id(ParquetCodec codec) {
        return switch (codec) {
            case ZSTD -> CompressionCodec.ZSTD;
            case SNAPPY -> CompressionCodec.SNAPPY;
            case GZIP -> CompressionCodec.GZIP;
            case LZ4 -> CompressionCodec.LZ4_RAW;
            case NONE -> CompressionCodec.UNCOMPRESSED;
        };
    }

    /** Replaces the contents of one buffer by those of another, compressed. */
    static void compress(ParquetCodec codec, PageBuffer page, PageBuffer out) {
        out.size = 0;
        // The worst case of each of the codecs is below this.
        byte[] room = out.reserve(page.size + page.size / 5L + 128);
        try {
            switch (codec) {
                case ZSTD -> {
                    NativeLibrary.ZSTD.require();
                    out.size = (int) Zstd.compressByteArray(room, 0, room.length, page.array, 0, page.size, ZSTD_LEVEL);
                }
                case SNAPPY -> {
                    NativeLibrary.SNAPPY.require();
                    out.size = Snappy.compress(page.array, 0, page.size, room, 0);
                }
                case LZ4 ->
                    out.size = LZ4Factory.safeInstance().fastCompressor().compress(page.array, 0, page.size, room, 0);
                case GZIP -> {
                    try (OutputStream gzip = new GZIPOutputStream(out)) {
                        gzip.write(page.array, 0, page.size);
                    }
                }
                case NONE -> out.write(page.array, 0, page.size);
            }
        } catch (IOException failure) {
            throw new ResourceException("compress a page", failure);
        }
    }
}
