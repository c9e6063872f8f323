package io.dstream.sinks.parquet.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ListColumn;
import io.dstream.RecordColumn;
import io.dstream.StringColumn;

/**
 * Measures rows as {@link Column#byteSize} does, but without what depends on their chunk: masks of nulls, and the text that a null
 * happens to point at, which a copy leaves out.
 */
final class ValueBytes {
    private ValueBytes() {}

    static long of(Chunk chunk, int from, int to) {
        long bytes = 0;
        for (int position = 0; position < chunk.schema().size(); position++) {
            bytes += of(chunk.column(position), from, to);
        }
        return bytes;
    }

    static long of(Column column, int from, int to) {
        long rows = (long) to - from;
        if (column instanceof ListColumn lists && rows > 0) {
            return rows * Long.BYTES + of(lists.elements(), lists.start(from), lists.end(to - 1));
        }
        if (column instanceof RecordColumn records) {
            long bytes = rows;
            for (int field = 0; field < records.type().fields().size(); field++) {
                bytes += of(records.field(field), from, to);
            }
            return bytes;
        }
        if (column instanceof StringColumn text && text.mayHaveNulls()) {
            long bytes = rows * Long.BYTES;
            for (int row = from; row < to; row++) {
                bytes += text.isNull(row) ? 0 : text.end(row) - text.start(row);
            }
            return bytes;
        }
        return column.byteSize(from, to) - (column.mayHaveNulls() ? rows : 0);
    }
}
