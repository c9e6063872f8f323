package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.Schema;
import io.dstream.internal.codec.PackedChunks;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import org.jspecify.annotations.Nullable;

/** The chunks that a pipeline has made before anyone asked for them. */
final class ReadAheadBuffer {
    /** Little enough that a streaming job stays small. */
    private static final long MOST_BYTES = 32 << 20;

    private final PackedChunks packed;
    private final MemoryReservation reservation;
    private final long limit;

    /** The last chunk, if it found no room. It is valid until the pipeline goes on. */
    private @Nullable Chunk unpacked;

    ReadAheadBuffer(Schema schema, MemoryBudget budget) {
        this.packed = new PackedChunks(schema);
        this.reservation = budget.newReservation();
        this.limit = Math.min(MOST_BYTES, reservation.limit() / 4);
    }

    /** Takes a chunk, with so much of the source read, and tells whether the rest is likely to fit too. */
    boolean add(Chunk chunk, double shareRead) {
        if (packed.bytes() > limit * shareRead || chunk.byteSize(0, chunk.size()) > limit) {
            unpacked = chunk;
            return false;
        }
        packed.add(chunk);
        reservation.hold(packed.bytes());
        return true;
    }

    /** Returns the next chunk, valid until the next call, or null if none is left. */
    @Nullable
    Chunk next() {
        if (!packed.isEmpty()) {
            return packed.remove();
        }
        Chunk last = unpacked;
        unpacked = null;
        return last;
    }

    /** Gives its share of the budget back. */
    void release() {
        reservation.release();
    }
}
