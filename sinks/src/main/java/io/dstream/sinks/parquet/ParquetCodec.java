package io.dstream.sinks.parquet;

import com.github.luben.zstd.Zstd;
import io.dstream.ResourceException;
import io.dstream.sinks.parquet.internal.PageBuffer;
import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** How the pages of a Parquet file are compressed. */
public enum ParquetCodec {
    /** Small and fast. */
    ZSTD,
    /** Larger than zstd, and known to every reader. */
    SNAPPY,
    /** Slow, and known to every reader. */
    GZIP,
    /** Larger than zstd, and fastest to read. Parquet calls it LZ4_RAW. */
    LZ4,
    /** No compression. */
    NONE;

    /** Higher levels take twice as long, and gain little on pages that are already encoded. */
    private static final int ZSTD_LEVEL = 1;

    public CompressionCodec id() {
        return switch (this) {
            case ZSTD -> CompressionCodec.ZSTD;
            case SNAPPY -> CompressionCodec.SNAPPY;
            case GZIP -> CompressionCodec.GZIP;
            case LZ4 -> CompressionCodec.LZ4_RAW;
            case NONE -> CompressionCodec.UNCOMPRESSED;
        };
    }

    /** Replaces the contents of one buffer by those of another, compressed. */
    public void compress(PageBuffer page, PageBuffer out) {
        ParquetFormat.loadLibrary(id());
        out.size = 0;
        // The worst case of each of the codecs is below this.
        byte[] room = out.reserve(page.size + page.size / 5L + 128);
        try {
            switch (this) {
                case ZSTD ->
                    out.size = (int) Zstd.compressByteArray(room, 0, room.length, page.array, 0, page.size, ZSTD_LEVEL);
                case SNAPPY -> out.size = Snappy.compress(page.array, 0, page.size, room, 0);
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
