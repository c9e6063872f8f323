package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.SortKey;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A cursor over sorted rows and their keys, a batch at a time. Merging the sorted runs is most of the work of comparing
 * them, so a worker prepares the next batch while this one is in use.
 */
final class SortedKeyCursor implements AutoCloseable {
    private static final int CHUNKS_IN_BATCH = 4;
    private static final int BATCH_BYTES = 1 << 20;

    /** The row of the batch that is next. */
    int position;

    private final Dstream sorted;
    private final Schema schema;
    private final List<SortKey> keyColumns;
    private final WorkerRing<Runnable> ring;
    private Batch current;
    private Batch ahead;
    private boolean started;

    /** Takes a stream whose first columns are those of the schema. */
    SortedKeyCursor(Dstream sorted, Schema schema, List<SortKey> keyColumns, Run run) {
        this.sorted = sorted;
        this.schema = schema;
        this.keyColumns = keyColumns;
        this.current = new Batch();
        this.ahead = new Batch();
        this.ring = new WorkerRing<>(Workers.of(run), 1, () -> () -> ahead.readAfter(current));
    }

    /** Tells whether there is a row at the position, moving to the next batch if this one is used up. */
    boolean hasRow() {
        if (!started) {
            started = true;
            current.hasMore = sorted.next();
            readAhead();
        }
        if (position == current.rows.size() && current.hasMore) {
            ring.take();
            Batch used = current;
            current = ahead;
            ahead = used;
            position = 0;
            readAhead();
        }
        return position < current.rows.size();
    }

    private void readAhead() {
        if (current.hasMore) {
            ring.submit();
        }
    }

    Chunk rows() {
        return current.rows;
    }

    KeyEncoder keys() {
        return current.keys;
    }

    /** Tells whether a row has the key of the one before it. */
    boolean repeats(int row) {
        return current.repeats.get(row);
    }

    /** Tells whether another row has the same key. */
    boolean isDuplicate(int row) {
        return repeats(row) || repeats(row + 1);
    }

    /** Tells whether any row of the batch {@link #isDuplicate}. */
    boolean hasDuplicates() {
        return !current.repeats.isEmpty();
    }

    @Override
    public void close() {
        ring.clear();
        sorted.close();
    }

    private final class Batch {
        final ChunkBuffer buffer = new ChunkBuffer(sorted.schema());
        final KeyEncoder keys = new KeyEncoder(keyColumns);
        final KeyEncoder following = new KeyEncoder(keyColumns);

        /** It has one more bit, for the first row of the next batch. */
        final BitSet repeats = new BitSet();

        Chunk rows = Chunk.empty(schema);
        boolean hasMore;
        boolean goesOn;

        /** Starts with the chunk that the stream is at, and leaves it at the first one that is not taken. */
        void readAfter(Batch previous) {
            buffer.clear();
            hasMore = true;
            long bytes = 0;
            for (int chunks = 0; hasMore && chunks < CHUNKS_IN_BATCH && bytes < BATCH_BYTES; chunks++) {
                Chunk chunk = sorted.chunk();
                buffer.append(chunk, 0, chunk.size());
                bytes += chunk.byteSize(0, chunk.size());
                hasMore = sorted.next();
            }
            Chunk all = buffer.chunk();
            rows = all.with(schema, Arrays.copyOf(all.columns(), schema.size()));
            keys.encode(all);
            goesOn = hasMore
                    && keys.compare(
                                    all.size() - 1,
                                    following.encode(sorted.chunk().slice(0, 1)),
                                    0)
                            == 0;
            repeats.clear();
            repeats.set(0, previous.goesOn);
            repeats.set(all.size(), goesOn);
            findRepeats();
        }

        private void findRepeats() {
            for (int row = 1; row < keys.size(); row++) {
                if (keys.compare(row, keys, row - 1) == 0) {
                    repeats.set(row);
                }
            }
        }
    }
}
