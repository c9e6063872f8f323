package io.dstream.internal.batch;

import io.dstream.Chunk;
import io.dstream.Schema;

/** What the buffers take that have held some chunks. They never shrink, so long text in one column after another adds up. */
final class RetainedBytes {
    private final long[] mostOfColumn;
    private long total;

    RetainedBytes(Schema schema) {
        this.mostOfColumn = new long[schema.size()];
    }

    void include(Chunk rows) {
        for (int position = 0; position < mostOfColumn.length; position++) {
            long growth = Math.max(rows.column(position).byteSize(0, rows.size()) - mostOfColumn[position], 0);
            mostOfColumn[position] += growth;
            total += growth;
        }
    }

    long total() {
        return total;
    }
}
