package io.dstream.sources.parquet.internal.scan;

import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import io.dstream.sources.parquet.internal.metadata.Leaf;

/** Keeps three pieces of a leaf in turn: one that a worker fills, one being cut, and one that chunks may still show. */
final class LeafPrefetcher implements Runnable, AutoCloseable {
    private final Leaf leaf;
    private final LeafReader reader;
    private final WorkerRing<LeafPrefetcher> task;
    private LeafBatch coming;
    private LeafBatch current;
    private LeafBatch spent;
    private int rowsTaken;

    /** How many chunks had been cut when the spent piece became so. */
    private long spentAfter;

    LeafPrefetcher(Leaf leaf, LeafReader reader, Workers workers) {
        this.leaf = leaf;
        this.reader = reader;
        this.task = new WorkerRing<>(workers, 1, () -> this);
        coming = new LeafBatch(leaf);
        current = new LeafBatch(leaf);
        spent = new LeafBatch(leaf);
    }

    Leaf leaf() {
        return leaf;
    }

    void decodeAhead() {
        if (reader.hasRows()) {
            task.submit();
        }
    }

    @Override
    public void run() {
        reader.fill(coming);
    }

    boolean canOffer(long chunksReleased) {
        return rowsTaken < current.rows() || spentAfter <= chunksReleased;
    }

    /** Returns how many rows can be taken at once, waiting for the next piece if need be. */
    int offer(long chunksCut) {
        if (rowsTaken == current.rows()) {
            task.take();
            LeafBatch free = spent;
            spent = current;
            current = coming;
            coming = free;
            spentAfter = chunksCut;
            rowsTaken = 0;
            decodeAhead();
        }
        return current.rows() - rowsTaken;
    }

    LeafBatch.Slice take(int rows) {
        rowsTaken += rows;
        return current.slice(rowsTaken - rows, rowsTaken);
    }

    @Override
    public void close() {
        task.clear();
        reader.close();
    }
}
