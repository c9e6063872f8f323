package io.dstream.sources.parquet.internal.thrift;

import static io.dstream.sources.parquet.internal.thrift.CompactReader.BINARY;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.END;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.I64;

import org.jspecify.annotations.Nullable;

/** The bounds and counts of a leaf in a row group or a page. A count that the writer left out is -1. */
public final class Statistics {
    /** The bounds in the order of the leaf's type. */
    public byte @Nullable [] min;

    public byte @Nullable [] max;

    /** The bounds of old writers, which compared all values as signed. */
    public byte @Nullable [] signedMin;

    public byte @Nullable [] signedMax;
    public long nulls = -1;
    public long nans = -1;

    Statistics() {}

    Statistics(CompactReader in) {
        for (int tag = in.field(END); tag != END; tag = in.field(tag)) {
            switch (tag) {
                case 1 << 4 | BINARY -> signedMax = in.readBinary();
                case 2 << 4 | BINARY -> signedMin = in.readBinary();
                case 3 << 4 | I64 -> nulls = in.readLong();
                case 5 << 4 | BINARY -> max = in.readBinary();
                case 6 << 4 | BINARY -> min = in.readBinary();
                case 9 << 4 | I64 -> nans = in.readLong();
                default -> in.skipField(tag);
            }
        }
    }
}
