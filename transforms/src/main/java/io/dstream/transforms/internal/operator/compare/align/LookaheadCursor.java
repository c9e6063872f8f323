package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;

/** Walks the scan of one side. The rows at hand are those of its chunk, or a copy that goes on past the end of that. */
final class LookaheadCursor {
    private static final long MOST_BYTES = 4 << 20;

    /** How many rows have been passed. */
    long rowsBefore;

    private final Dstream table;
    private ChunkBuffer held;
    private ChunkBuffer spare;
    private Chunk atHand;

    /** The rows of the scan's chunk that follow those at hand. */
    private Chunk rest;

    private boolean ended;
    private boolean isFull;

    LookaheadCursor(Dstream table) {
        this.table = table;
        held = new ChunkBuffer(table.schema());
        spare = new ChunkBuffer(table.schema());
        atHand = Chunk.empty(table.schema());
        rest = atHand;
    }

    /** Returns the next rows, which are none only at the end. */
    Chunk rows() {
        if (atHand.size() == 0 && hasRest()) {
            atHand = rest;
            rest = Chunk.empty(table.schema());
        }
        return atHand;
    }

    private boolean hasRest() {
        if (rest.size() == 0 && !ended) {
            ended = !table.next();
            rest = ended ? rest : table.chunk();
        }
        return !ended;
    }

    void pass(int rows) {
        if (rows > 0) {
            atHand = atHand.slice(rows, atHand.size());
            rowsBefore += rows;
            isFull = false;
        }
    }

    /** Tells whether more than so many rows are at hand, or as many as there can be. */
    boolean sees(int rows) {
        return atHand.size() > rows || ended || (isFull && atHand.size() > 0);
    }

    /** Tells whether the table is known to end within so many rows. */
    boolean endsWithin(int rows) {
        return ended && atHand.size() <= rows;
    }

    /** Makes sure that it {@link #sees} so many rows, with as many again to spare so that little is copied twice. */
    void extend(int rows) {
        if (sees(rows)) {
            return;
        }
        ChunkBuffer longer = spare;
        spare = held;
        held = longer;
        longer.clear();
        longer.append(atHand, 0, atHand.size());
        long bytes = atHand.byteSize(0, atHand.size());
        while (longer.size() < 2 * rows && bytes < MOST_BYTES && hasRest()) {
            int count = Math.min(rest.size(), 2 * rows - longer.size());
            while (count > 1 && bytes + rest.byteSize(0, count) > MOST_BYTES) {
                count /= 2;
            }
            longer.append(rest, 0, count);
            bytes += rest.byteSize(0, count);
            rest = rest.slice(count, rest.size());
        }
        isFull = bytes >= MOST_BYTES;
        atHand = longer.size() == 0 ? atHand : longer.chunk();
    }
}
