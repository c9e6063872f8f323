package io.dstream.internal.codec;

import io.dstream.Chunk;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.pipeline.Backlog;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A backlog of packed chunks. It keeps them in memory for as long as all of the source is likely to fit, and then in a temporary
 * file for as long as that is cheaper than reading the source again.
 */
public final class ReadAheadBuffer implements Backlog {
    /** Little enough that a streaming job stays small. */
    private static final long MOST_BYTES = 32 << 20;

    /** The part of a disk's free space, as one in so many, that may be taken to save time. */
    private static final int SHARE_OF_DISK = 4;

    private final Schema schema;
    private final Progress progress;
    private final PackedChunks packed;
    private final MemoryReservation reservation;
    private final Path tempDir;
    private final long limit;

    /** The chunks that follow those in memory. */
    private @Nullable SpilledChunks spilled;

    private long roomOnDisk;

    /** The last chunk, if it found no room. It is valid until the pipeline goes on. */
    private @Nullable Chunk unpacked;

    /** How far a source has come. */
    public interface Progress {
        /** Returns the share that it has read, from 0 to 1. */
        double shareRead();

        /** Returns how many bytes can be written and read back in the time that it would take to come so far again. */
        long bytesWorthKeeping();
    }

    public ReadAheadBuffer(Schema schema, Progress progress, Run run) {
        this.schema = schema;
        this.progress = progress;
        this.packed = new PackedChunks(schema);
        this.reservation = MemoryBudget.of(run).newReservation();
        this.tempDir = run.settings().tempDir();
        this.limit = Math.min(MOST_BYTES, reservation.limit() / 4);
    }

    @Override
    public boolean add(Chunk chunk) {
        boolean isKept = chunk.byteSize(0, chunk.size()) <= limit && (keepInMemory(chunk) || keepOnDisk(chunk));
        unpacked = isKept ? null : chunk;
        return isKept;
    }

    private boolean keepInMemory(Chunk chunk) {
        if (spilled != null || packed.bytes() > limit * progress.shareRead()) {
            return false;
        }
        packed.add(chunk);
        reservation.hold(packed.bytes());
        return true;
    }

    private boolean keepOnDisk(Chunk chunk) {
        if (spilled == null) {
            roomOnDisk = tempDir.toFile().getUsableSpace() / SHARE_OF_DISK;
        }
        long kept = packed.bytes() + (spilled == null ? 0 : spilled.bytes());
        if (kept > progress.bytesWorthKeeping() || kept > roomOnDisk * progress.shareRead()) {
            return false;
        }
        try {
            spilled = spilled == null ? new SpilledChunks(schema, tempDir) : spilled;
            spilled.add(chunk);
            return true;
        } catch (ResourceException noRoom) {
            // A job that only streams needs no disk: the source is read again instead.
            return false;
        }
    }

    @Override
    public @Nullable Chunk next() {
        if (!packed.isEmpty()) {
            return packed.remove();
        }
        if (spilled != null && !spilled.isEmpty()) {
            return spilled.remove();
        }
        Chunk last = unpacked;
        unpacked = null;
        return last;
    }

    @Override
    public void release() {
        reservation.release();
        if (spilled != null) {
            spilled.close();
        }
    }
}
