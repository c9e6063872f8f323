package io.dstream.internal.codec;

import io.dstream.Chunk;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.pipeline.Backlog;
import io.dstream.internal.spill.TempFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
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

    /** What an array and its place in the queue take. */
    private static final int BYTES_PER_CHUNK = 32;

    private final QuickChunkCodec codec;
    private final Progress progress;
    private final MemoryReservation reservation;
    private final Path tempDir;
    private final long limit;
    private final Queue<byte[]> inMemory = new ArrayDeque<>();
    private long bytesInMemory;

    /** The chunks that follow those in memory. */
    private @Nullable TempFile file;

    private int nextLength;
    private byte[] readBack = {};
    private long roomOnDisk;
    private long writtenUpTo;
    private long readUpTo;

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
        this.codec = new QuickChunkCodec(schema);
        this.progress = progress;
        this.reservation = MemoryBudget.of(run).newReservation();
        this.tempDir = run.settings().tempDir();
        this.limit = Math.min(MOST_BYTES, reservation.limit() / 4);
    }

    @Override
    public boolean add(Chunk chunk) {
        boolean isKept = chunk.byteSize(0, chunk.size()) <= limit && keep(codec.write(chunk));
        unpacked = isKept ? null : chunk;
        return isKept;
    }

    private boolean keep(int size) {
        if (file != null || bytesInMemory > limit * progress.shareRead()) {
            return keepOnDisk(size);
        }
        inMemory.add(Arrays.copyOf(codec.bytes(), size + QuickChunkCodec.SLACK));
        bytesInMemory += size + QuickChunkCodec.SLACK + BYTES_PER_CHUNK;
        reservation.hold(bytesInMemory);
        return true;
    }

    private boolean keepOnDisk(int size) {
        if (file == null) {
            roomOnDisk = tempDir.toFile().getUsableSpace() / SHARE_OF_DISK;
        }
        long kept = bytesInMemory + writtenUpTo;
        if (kept > progress.bytesWorthKeeping() || kept > roomOnDisk * progress.shareRead()) {
            return false;
        }
        try {
            file = file == null ? new TempFile("rows read ahead", tempDir) : file;
            file.write(writtenUpTo, codec.bytes(), 0, size);
            nextLength = writtenUpTo == 0 ? size : nextLength;
            writtenUpTo += size;
            return true;
        } catch (ResourceException noRoom) {
            // A job that only streams needs no disk: the source is read again instead.
            return false;
        }
    }

    @Override
    public @Nullable Chunk next() {
        if (!inMemory.isEmpty()) {
            return codec.read(inMemory.remove());
        }
        if (file != null && readUpTo < writtenUpTo) {
            return nextOf(file);
        }
        Chunk last = unpacked;
        unpacked = null;
        return last;
    }

    private Chunk nextOf(TempFile chunks) {
        int size = nextLength;
        if (readBack.length < size + QuickChunkCodec.SLACK) {
            readBack = new byte[size + size / 8 + QuickChunkCodec.SLACK];
        }
        // The same read takes the length of the chunk after it.
        chunks.read(readUpTo, readBack, 0, (int) Math.min(size + Long.BYTES, writtenUpTo - readUpTo));
        readUpTo += size;
        nextLength = QuickChunkCodec.lengthAt(readBack, size);
        return codec.read(readBack);
    }

    @Override
    public void release() {
        reservation.release();
        if (file != null) {
            file.close();
        }
    }
}
