package io.dstream.internal.pipeline;

import org.jspecify.annotations.Nullable;

/**
 * The room for the buffers of a {@link RowOperator}'s lane, whose results may be far larger than its rows. Its function knows no
 * run, so it finds the room by its thread.
 *
 * <p>A function that needs more is given fewer rows. If even one is too many, it waits until its morsel is the next to be read, and
 * its buffers are dropped afterwards. So only one lane of a pipeline at a time takes more than its room.
 */
public final class LaneRoom {
    private static final ThreadLocal<@Nullable LaneRoom> CURRENT = new ThreadLocal<>();

    /** A column that comes in may take twice its room, and a result twice as much again. */
    private static final int COLUMNS_IN_BUFFER = 4;

    private static final long SMALLEST_BUFFER = 1 << 17;

    private long bufferBytes = Long.MAX_VALUE;
    private boolean mayExceed = true;
    private boolean isExceeded;
    private long takenBytes;

    LaneRoom() {}

    /** Returns the room of the lane that this thread is preparing. Elsewhere it has no bounds. */
    public static LaneRoom current() {
        LaneRoom room = CURRENT.get();
        return room == null ? new LaneRoom() : room;
    }

    /** Runs a lane's work in this room. */
    void run(long columnBytes, boolean mayExceedIt, Runnable work) {
        bufferBytes = Math.max(COLUMNS_IN_BUFFER * columnBytes, SMALLEST_BUFFER);
        mayExceed = mayExceedIt;
        LaneRoom outer = CURRENT.get();
        CURRENT.set(this);
        try {
            work.run();
        } finally {
            CURRENT.set(outer);
        }
    }

    /** Returns the bytes that one buffer may take without a call of {@link #exceed}. */
    public long bufferBytes() {
        return bufferBytes;
    }

    /** Counts some more bytes of buffers, and returns those of all. */
    public long take(long bytes) {
        takenBytes += bytes;
        return takenBytes;
    }

    /** Returns if the function may take more than its room, and otherwise unwinds it, to be called again. */
    public void exceed() {
        if (!mayExceed) {
            throw new Outgrown();
        }
        isExceeded = true;
    }

    boolean isExceeded() {
        return isExceeded;
    }

    static final class Outgrown extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Outgrown() {
            super(null, null, false, false);
        }
    }
}
