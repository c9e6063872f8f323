package io.dstream.sources.parquet;

import java.util.List;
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

    /** Returns the bits that numbers up to this one are packed in. */
    public static int bitWidth(int highest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
    }

    /** Returns a header, a footer or a part of one as a file holds it. */
    public static byte[] encode(TBase<?, ?> structure) {
        return Thrift.write(structure);
    }
}
