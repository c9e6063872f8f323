package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.SortKey;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A cursor over sorted rows and their keys, a batch at a time. */
final class SortedKeyCursor implements AutoCloseable {
    /** The row of the batch that is next. */
    int position;

    private final Dstream sorted;
    private final Schema schema;
    private final ChunkBuffer buffer;
    private final KeyEncoder keys;
    private final KeyEncoder following;

    /** It has one more bit, for the first row of the next batch. */
    private final BitSet repeats = new BitSet();

    private Chunk rows;
    private boolean started;
    private boolean hasMore;

    /** Takes a stream whose first columns are those of the schema. */
    SortedKeyCursor(Dstream sorted, Schema schema, List<SortKey> keyColumns) {
        this.sorted = sorted;
        this.schema = schema;
        this.buffer = new ChunkBuffer(sorted.schema());
        this.keys = new KeyEncoder(keyColumns);
        this.following = new KeyEncoder(keyColumns);
        this.rows = Chunk.empty(schema);
    }

    /** Tells whether there is a row at the position, moving to the next batch if this one is used up. */
    boolean hasRow() {
        if (!started) {
            started = true;
            hasMore = sorted.next();
        }
        if (position == rows.size() && hasMore) {
            readBatch();
        }
        return position < rows.size();
    }

    /** Copies the chunk that the stream is at, and moves that on, to see whether the last key goes on. */
    private void readBatch() {
        boolean goesOn = repeats.get(rows.size());
        buffer.clear();
        buffer.append(sorted.chunk(), 0, sorted.chunk().size());
        hasMore = sorted.next();
        Chunk all = buffer.chunk();
        rows = all.with(schema, Arrays.copyOf(all.columns(), schema.size()));
        position = 0;
        keys.encode(all);
        repeats.clear();
        repeats.set(0, goesOn);
        for (int row = 1; row < keys.size(); row++) {
            if (keys.compare(row, keys, row - 1) == 0) {
                repeats.set(row);
            }
        }
        repeats.set(
                all.size(),
                hasMore
                        && keys.compare(
                                        all.size() - 1,
                                        following.encode(sorted.chunk().slice(0, 1)),
                                        0)
                                == 0);
    }

    Chunk rows() {
        return rows;
    }

    KeyEncoder keys() {
        return keys;
    }

    /** Tells whether a row has the key of the one before it. */
    boolean repeats(int row) {
        return repeats.get(row);
    }

    /** Tells whether another row has the same key. */
    boolean isDuplicate(int row) {
        return repeats(row) || repeats(row + 1);
    }

    /** Tells whether any row of the batch {@link #isDuplicate}. */
    boolean hasDuplicates() {
        return !repeats.isEmpty();
    }

    @Override
    public void close() {
        sorted.close();
    }
}
