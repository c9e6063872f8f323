package io.dstream.sources.parquet;

import io.dstream.Budget;
import java.util.concurrent.atomic.AtomicLong;

/** The memory of one scan, divided among the leaves that it reads. */
final class Memory {
    private static final long SMALLEST_PIECE = 1 << 9;
    private static final long LARGEST_PIECE = 1 << 20;

    /** A leaf has three pieces, whose buffers grow beyond what they hold. */
    private static final int BYTES_PER_PIECE_BYTE = 6;

    private static final int SMALLEST_PAGE = 1 << 15;
    private static final int LARGEST_ARRAY = 1 << 30;

    /** Ordinary values and dictionaries are read under any budget, so that a file does not depend on who wrote it. */
    private static final int ORDINARY = 8 << 20;

    /** The bytes from which a piece looks for a place to end. */
    final long pieceBytes;

    /** The bytes of the largest page that is decompressed whole. A larger one is streamed. */
    final long pageBytes;

    /** The bytes of the largest value or list. */
    final long rowBytes;

    private final long heldLimit;
    private final AtomicLong held = new AtomicLong();

    private Memory(long ringShare, long recordShare, int leaves) {
        pieceBytes = Math.max(SMALLEST_PIECE, Math.min(ringShare / leaves / BYTES_PER_PIECE_BYTE, LARGEST_PIECE));
        pageBytes = Math.max(SMALLEST_PAGE, Math.min(recordShare / leaves, LARGEST_ARRAY));
        rowBytes = Math.max(ORDINARY, Math.min(recordShare, LARGEST_ARRAY));
        heldLimit = Math.max(2L * ORDINARY, 2 * recordShare);
    }

    static Memory of(Budget budget, int leaves) {
        return new Memory(budget.slot() * budget.ringSlots(), budget.record(), Math.max(leaves, 1));
    }

    static Memory forSample(long bytes) {
        return new Memory(bytes * BYTES_PER_PIECE_BYTE, ORDINARY, 1);
    }

    /** Tells whether to use a buffer again that took so many bytes. Buffers never shrink, so huge rows would add up. */
    boolean mayKeep(long bytes) {
        return bytes <= 4 * pieceBytes;
    }

    /** The claim of one thing that cannot be streamed, such as a dictionary. All those of a scan share one limit. */
    final class Claim {
        private long claimed;

        /** Call it before allocating. */
        void add(long bytes, String what) {
            claimed += bytes;
            if (held.addAndGet(bytes) > heldLimit || bytes > LARGEST_ARRAY) {
                throw Fault.tooLarge(what, bytes);
            }
        }

        void release() {
            held.addAndGet(-claimed);
            claimed = 0;
        }
    }
}
