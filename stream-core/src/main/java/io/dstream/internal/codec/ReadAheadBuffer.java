package io.dstream.internal.codec;

import io.dstream.Chunk;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.pipeline.Backlog;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** A backlog of packed chunks, which takes them for as long as all of the source is likely to fit. */
public final class ReadAheadBuffer implements Backlog {
    /** Little enough that a streaming job stays small. */
    private static final long MOST_BYTES = 32 << 20;

    private final PackedChunks packed;
    private final MemoryReservation reservation;
    private final DoubleSupplier shareRead;
    private final long limit;

    /** The last chunk, if it found no room. It is valid until the pipeline goes on. */
    private @Nullable Chunk unpacked;

    /** Takes what tells how far the source has come, from 0 to 1. */
    public ReadAheadBuffer(Schema schema, DoubleSupplier shareRead, MemoryBudget budget) {
        this.shareRead = shareRead;
        this.packed = new PackedChunks(schema);
        this.reservation = budget.newReservation();
        this.limit = Math.min(MOST_BYTES, reservation.limit() / 4);
    }

    @Override
    public boolean add(Chunk chunk) {
        if (packed.bytes() > limit * shareRead.getAsDouble() || chunk.byteSize(0, chunk.size()) > limit) {
            unpacked = chunk;
            return false;
        }
        packed.add(chunk);
        reservation.hold(packed.bytes());
        return true;
    }

    @Override
    public @Nullable Chunk next() {
        if (!packed.isEmpty()) {
            return packed.remove();
        }
        Chunk last = unpacked;
        unpacked = null;
        return last;
    }

    @Override
    public void release() {
        reservation.release();
    }
}
