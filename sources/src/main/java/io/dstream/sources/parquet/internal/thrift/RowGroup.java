package io.dstream.sources.parquet.internal.thrift;

import static io.dstream.sources.parquet.internal.thrift.CompactReader.END;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.I64;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.LIST;
import static io.dstream.sources.parquet.internal.thrift.CompactReader.STRUCT;

import java.util.ArrayList;
import java.util.List;

/** A row group, with a chunk for each leaf. */
public record RowGroup(long rows, List<ColumnChunk> columns) {
    static RowGroup read(CompactReader in) {
        List<ColumnChunk> columns = new ArrayList<>();
        long rows = 0;
        boolean hasRows = false;
        for (int tag = in.field(END); tag != END; tag = in.field(tag)) {
            if (tag == (1 << 4 | LIST)) {
                for (int left = in.readListOf(STRUCT); left > 0; left--) {
                    columns.add(ColumnChunk.read(in));
                }
            } else if (tag == (3 << 4 | I64)) {
                rows = in.readLong();
                hasRows = true;
            } else {
                in.skipField(tag);
            }
        }
        in.require(hasRows);
        return new RowGroup(rows, List.copyOf(columns));
    }
}
