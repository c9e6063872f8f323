package io.dstream.sources.internal.block;

import io.dstream.sources.internal.io.Input;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;

/** Reads the text of a pipe, and stops short where that pauses, so that the rows which have come need not wait for more. */
public final class LiveText {
    /** A fast writer fills a block in less, and nobody notices so much. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    /** The end of a pipe looks like a pause, and a small table is best judged with a last line that has no line end. */
    private static final int SMALL_TABLE_BYTES = 1 << 11;

    private final InputStream text;
    private final Input input;
    private long bytesRead;
    private boolean isInMidLine = true;
    private boolean hasPaused;
    private boolean hasEverPaused;

    /** Takes the text of an input. */
    public LiveText(InputStream text, Input input) {
        this.text = text;
        this.input = input;
    }

    /**
     * Fills a range and returns the count, which is short only at the end or at a pause.
     *
     * @param awaitsFirst whether to wait for a first byte however long that takes
     */
    public int read(byte[] bytes, int from, int to, boolean awaitsFirst) throws IOException {
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        int end = from;
        hasPaused = false;
        while (end < to) {
            boolean awaits =
                    (awaitsFirst && end == from) || (isInMidLine && bytesRead < SMALL_TABLE_BYTES && !hasEverPaused);
            hasPaused = !awaits && text.available() == 0 && input.staysSilentUntil(deadline);
            int count = hasPaused ? -1 : text.read(bytes, end, to - end);
            if (count < 0) {
                break;
            }
            deadline = awaits ? System.nanoTime() + PATIENCE_NANOS : deadline;
            end += count;
            bytesRead += count;
            isInMidLine = count == 0 ? isInMidLine : bytes[end - 1] != '\n';
        }
        hasEverPaused |= hasPaused;
        return end - from;
    }

    /** Tells whether the latest read ended at a pause. */
    public boolean hasPaused() {
        return hasPaused;
    }
}
