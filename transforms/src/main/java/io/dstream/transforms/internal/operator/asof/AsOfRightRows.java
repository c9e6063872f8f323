package io.dstream.transforms.internal.operator.asof;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.hash.KeyEncoder;

/** The sorted right table, or else a stretch of it that moves on as the sorted left rows do. */
final class AsOfRightRows {
    /** A row takes its own bytes, room to grow, and those of its keys. */
    private static final int COPIES = 3;

    private final Dstream sorted;
    private final MemoryReservation allowance;
    private final KeyEncoder keys;
    private final KeyEncoder keysAndTime;
    private ChunkBuffer buffer;
    private Chunk rows;
    private boolean hasLast;

    AsOfRightRows(Dstream sorted, AsOfSide side, Run run) {
        this.sorted = sorted;
        this.allowance = MemoryBudget.of(run).newReservation();
        this.keys = KeyEncoder.of(side.keys());
        this.keysAndTime = KeyEncoder.of(side.keysAndTime());
        this.buffer = new ChunkBuffer(sorted.schema());
        this.rows = Chunk.empty(sorted.schema());
    }

    /** Takes in the whole table, or else none of it, and tells which. */
    boolean loadAll() {
        long bytes = 0;
        while (sorted.next()) {
            bytes += COPIES * sorted.chunk().byteSize(0, sorted.chunk().size());
            if (!allowance.hold(bytes)) {
                allowance.release();
                buffer = new ChunkBuffer(sorted.schema());
                sorted.reset();
                return false;
            }
            buffer.append(sorted.chunk(), 0, sorted.chunk().size());
        }
        hasLast = true;
        encode();
        return true;
    }

    /** Moves on to the next chunk, which the last row at hand then leads, since it may still be taken. */
    void advance() {
        Chunk last = rows.slice(Math.max(rows.size() - 1, 0), rows.size()).copy();
        hasLast = !sorted.next();
        if (!hasLast) {
            buffer.clear();
            if (last.size() > 0) {
                buffer.append(last, 0, 1);
            }
            buffer.append(sorted.chunk(), 0, sorted.chunk().size());
            encode();
        }
    }

    private void encode() {
        if (buffer.size() > 0) {
            rows = buffer.chunk();
            keys.encode(rows);
            keysAndTime.encode(rows);
        }
    }

    Chunk rows() {
        return rows;
    }

    /** Tells whether the rows at hand reach to the end of the table. */
    boolean hasLast() {
        return hasLast;
    }

    /**
     * Returns the first row that comes after a left one, or the number of rows.
     *
     * @param tiesComeAfter whether that includes a row of the same keys and time
     * @param guess the likely answer
     */
    int firstAfter(KeyEncoder left, int leftRow, boolean tiesComeAfter, int guess) {
        int least = tiesComeAfter ? 0 : 1;
        int low = 0;
        int high = rows.size();
        if (guess > 0 && guess <= high && keysAndTime.compare(guess - 1, left, leftRow) < least) {
            low = guess;
            high = guess < high && keysAndTime.compare(guess, left, leftRow) >= least ? guess : high;
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (keysAndTime.compare(middle, left, leftRow) >= least) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    boolean hasKeys(int row, KeyEncoder left, int leftRow) {
        return keys.compare(row, left, leftRow) == 0;
    }

    void release() {
        allowance.release();
    }
}
