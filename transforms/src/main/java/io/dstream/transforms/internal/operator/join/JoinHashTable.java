package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.union.NullBuffers;
import java.util.Arrays;
import java.util.BitSet;

/** Right rows in memory, found by their keys. Add them all, {@link #finish}, and then look up left rows. */
final class JoinHashTable {
    /** Ends a chain of rows. */
    static final int NONE = KeyHashTable.ABSENT;

    private static final int BYTES_PER_ROW = 4 * Integer.BYTES;

    /** The text of a column is held in one array. */
    private static final long MOST_BYTES = 3L << 29;

    private final KeyEncoder keys;
    private final KeyHashTable table;
    private final ChunkBuffer buffer;
    private final Chunk nullRow;
    private Chunk rows;
    private int size;
    private long bytes;
    private long widestRow;

    /** The number of each row's key while rows are added, and then the next row with that key. */
    private int[] next = {};

    private int[] firstOfKey = {};
    private boolean[] matched = {};

    JoinHashTable(Schema schema, BitSet columns, int[] keyPositions, Run run) {
        keys = KeyEncoder.of(keyPositions);
        table = new KeyHashTable(run);
        buffer = new ChunkBuffer(schema, columns);
        nullRow = new NullBuffers().of(Schema.of(schema.fields()), columns, 1);
        rows = Chunk.empty(schema);
    }

    int size() {
        return size;
    }

    /** Returns the memory that it may take before the next look. */
    long bytes() {
        return bytes > MOST_BYTES ? Long.MAX_VALUE / 16 : 2 * bytes + (long) BYTES_PER_ROW * size + table.bytes();
    }

    /** Returns a bound on the bytes of one row. */
    long widestRow() {
        return widestRow;
    }

    /** Returns such a bound for a chunk. */
    static long widestRow(Chunk chunk) {
        long bound = 0;
        for (Column column : chunk.columns()) {
            boolean varies = column != null
                    && (column.type().isHeldAsBytes() || column.type().isNested());
            long widest = column == null ? 0 : Long.BYTES;
            for (int row = 0; column != null && varies && row < chunk.size(); row++) {
                widest = Math.max(widest, column.byteSize(row, row + 1));
            }
            bound += widest;
        }
        return bound;
    }

    void add(Chunk chunk) {
        if (next.length < size + chunk.size()) {
            next = Arrays.copyOf(next, Math.max(size + chunk.size(), 2 * size));
        }
        System.arraycopy(table.add(keys.encode(chunk)), 0, next, size, chunk.size());
        buffer.append(chunk, 0, chunk.size());
        size += chunk.size();
        bytes += chunk.byteSize(0, chunk.size());
        widestRow = Math.max(widestRow, widestRow(chunk));
    }

    void finish() {
        buffer.append(nullRow, 0, 1);
        rows = buffer.chunk();
        firstOfKey = new int[table.size()];
        matched = new boolean[size];
        Arrays.fill(firstOfKey, NONE);
        for (int row = size - 1; row >= 0; row--) {
            int key = next[row];
            next[row] = firstOfKey[key];
            firstOfKey[key] = row;
        }
    }

    void clear() {
        table.clear();
        buffer.clear();
        size = 0;
        bytes = 0;
        widestRow = 0;
    }

    /** Returns the rows, followed by one of nulls. */
    Chunk rows() {
        return rows;
    }

    /** Tells whether no key is in two rows. */
    boolean hasUniqueKeys() {
        return table.size() == size;
    }

    /** Returns the first match of each left row, or {@link #NONE}. The array is used again. */
    int[] firstMatches(Chunk left, int[] keyPositions, KeyEncoder leftKeys) {
        int[] found = table.find(leftKeys.encode(left));
        for (int row = 0; !hasUniqueKeys() && row < left.size(); row++) {
            found[row] = found[row] == NONE ? NONE : firstOfKey[found[row]];
        }
        for (int position : keyPositions) {
            Column key = left.column(position);
            for (int row = 0; key.mayHaveNulls() && row < left.size(); row++) {
                found[row] = key.isNull(row) ? NONE : found[row];
            }
        }
        return found;
    }

    /** Returns the next row with the same key, or {@link #NONE}. */
    int next(int row) {
        return next[row];
    }

    void markMatched(int row) {
        matched[row] = true;
    }

    boolean isMatched(int row) {
        return matched[row];
    }

    /** Selects the rows of a range that were never marked. */
    void selectUnmatched(int from, int to, Selection selection) {
        selection.selectAll(to - from);
        selection.keepIf(row -> !matched[from + row]);
    }
}
