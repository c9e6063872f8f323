package io.dstream.sources.parquet;

import io.dstream.codec.NativeLibrary;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import shaded.parquet.org.apache.thrift.TBase;

/** What the reader and the writer of Parquet agree on. It is public only for the writer. */
public final class ParquetFormat {
    /** The start and the end of a file. */
    public static final String MAGIC = "PAR1";

    private ParquetFormat() {}

    /** Returns the key of the metadata that gives our type for a column whose type Parquet lacks. */
    public static String typeKey(List<String> path) {
        StringBuilder key = new StringBuilder("dstream.type");
        for (String name : path) {
            key.append('.').append(name.replace("\\", "\\\\").replace(".", "\\."));
        }
        return key.toString();
    }

    /** Loads the native code that a codec needs, if any, and throws if that fails. */
    public static void loadLibrary(CompressionCodec codec) {
        if (codec == CompressionCodec.ZSTD) {
            NativeLibrary.ZSTD.require();
        } else if (codec == CompressionCodec.SNAPPY) {
            NativeLibrary.SNAPPY.require();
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
