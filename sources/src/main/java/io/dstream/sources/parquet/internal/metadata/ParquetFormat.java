package io.dstream.sources.parquet.internal.metadata;

import io.dstream.internal.codec.NativeLibrary;
import org.apache.parquet.format.CompressionCodec;
import shaded.parquet.org.apache.thrift.TBase;

/** What the reader and the writer of Parquet agree on. It is public only for the writer. */
public final class ParquetFormat {
    /** The start and the end of a file. */
    public static final String MAGIC = "PAR1";

    /** The key of the metadata under which writers note a schema in Arrow's format. */
    public static final String ARROW_SCHEMA = "ARROW:schema";

    private ParquetFormat() {}

    /** Loads the native code that reading a codec needs, if any, and throws if that fails. */
    public static void loadLibrary(CompressionCodec codec) {
        if (codec == CompressionCodec.ZSTD) {
            NativeLibrary.ZSTD.require();
        }
    }

    /** Returns the bits that numbers up to this one are packed in. */
    public static int bitWidth(int highest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
    }

    /** Returns a header, a footer or a part of one as a file holds it. */
    public static byte[] encode(TBase<?, ?> structure) {
        return Thrift.write(structure);
    }
}
