package io.dstream.sources.parquet;

import io.dstream.work.WorkerRing;
import io.dstream.work.Workers;

/** Keeps three pieces of a leaf in turn: one that a worker fills, one being cut, and one that chunks may still show. */
final class LeafFeed implements Runnable, AutoCloseable {
    private final Leaf leaf;
    private final LeafReader reader;
    private final WorkerRing<LeafFeed> task;
    private Piece coming;
    private Piece current;
    private Piece spent;
    private int rowsTaken;

    /** How many chunks had been cut when the spent piece became so. */
    private long spentAfter;

    LeafFeed(Leaf leaf, LeafReader reader, Workers workers) {
        this.leaf = leaf;
        this.reader = reader;
        this.task = new WorkerRing<>(workers, 1, () -> this);
        coming = new Piece(leaf);
        current = new Piece(leaf);
        spent = new Piece(leaf);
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
            Piece free = spent;
            spent = current;
            current = coming;
            coming = free;
            spentAfter = chunksCut;
            rowsTaken = 0;
            decodeAhead();
        }
        return current.rows() - rowsTaken;
    }

    Piece.Slice take(int rows) {
        rowsTaken += rows;
        return current.slice(rowsTaken - rows, rowsTaken);
    }

    @Override
    public void close() {
        task.clear();
        reader.close();
    }
}
