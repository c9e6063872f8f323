package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Schema;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one side that {@link NearRowMatcher} holds. */
final class RowCluster {
    /** What a {@link BipartiteMatching} needs for each row. */
    private static final int BYTES_TO_MATCH = 24;

    private ChunkBuffer buffer;
    private ChunkBuffer spare;
    private @Nullable Chunk rows;
    private long bytes;

    RowCluster(Schema schema) {
        buffer = new ChunkBuffer(schema);
        spare = new ChunkBuffer(schema);
    }

    int size() {
        return buffer.size();
    }

    long bytes() {
        return bytes;
    }

    Chunk rows() {
        if (rows == null) {
            rows = buffer.chunk();
        }
        return rows;
    }

    /** Returns for each row the first one after it that differs from it in some columns, or the size. */
    int[] rangeEnds(List<ColumnPair> columns) {
        int[] ends = new int[size()];
        for (int row = size() - 1; row >= 0; row--) {
            boolean goesOn = row + 1 < size();
            for (int index = 0; goesOn && index < columns.size(); index++) {
                Column values = rows().column(columns.get(index).position());
                goesOn = values.sameKey(row, values, row + 1);
            }
            ends[row] = goesOn ? ends[row + 1] : row + 1;
        }
        return ends;
    }

    /** Moves the next row of a cursor here. */
    void take(SortedKeyCursor source) {
        add(source.rows(), source.position++);
    }

    /** Drops all rows but some. */
    void keep(BitSet kept) {
        Chunk old = rows();
        ChunkBuffer emptied = spare;
        spare = buffer;
        buffer = emptied;
        buffer.clear();
        rows = null;
        bytes = 0;
        for (int row = kept.nextSetBit(0); row >= 0; row = kept.nextSetBit(row + 1)) {
            add(old, row);
        }
    }

    private void add(Chunk chunk, int row) {
        buffer.append(chunk, row, row + 1);
        bytes += BYTES_TO_MATCH + chunk.byteSize(row, row + 1);
        rows = null;
    }
}
