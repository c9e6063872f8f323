package io.dstream.sources.csv.internal.sniff;

import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.internal.block.LiveText;
import io.dstream.sources.internal.io.DecodedText;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The start of a file, after any skipped lines, in a buffer that can grow to the limit of a record. */
final class FilePrefix {
    private static final int FIRST_SIZE = 1 << 16;

    byte[] bytes = new byte[FIRST_SIZE + Long.BYTES];
    int length;
    boolean isWholeFile;

    private final DecodedText text;
    private final int limit;
    private @Nullable LiveText live;
    private long skippedBytes;
    private long skippedLines;

    /** Takes the way to stop where a pipe pauses, if that may be enough. */
    FilePrefix(DecodedText text, @Nullable LiveText live, int limit) throws IOException {
        this.live = live;
        this.text = text;
        this.limit = limit;
        fill(true);
    }

    private int capacity() {
        return bytes.length - Long.BYTES;
    }

    private void fill(boolean needsMore) throws IOException {
        if (!isWholeFile) {
            length += live == null
                    ? text.stream().readNBytes(bytes, length, capacity() - length)
                    : live.read(bytes, length, capacity(), /* awaitsFirst= */ needsMore);
            isWholeFile = length < capacity() && !hasPaused();
        }
    }

    /** Tells whether it ends where a pipe has no more for now. */
    boolean hasPaused() {
        return live != null && live.hasPaused();
    }

    /** Tells whether it may be all that there is. The end of a pipe looks like a pause after a whole line. */
    boolean mayBeWholeFile() {
        return isWholeFile || (hasPaused() && length > 0 && bytes[length - 1] == '\n');
    }

    /** Reads on after a pause, and stops at no other. */
    void stopBeingLive() throws IOException {
        live = null;
        fill(true);
    }

    /** Reads more, unless the limit is reached. */
    boolean grow() throws IOException {
        if (!hasPaused()) {
            if (capacity() >= limit) {
                return false;
            }
            bytes = Arrays.copyOf(bytes, (int) Math.min(4L * capacity(), limit) + Long.BYTES);
        }
        fill(true);
        return true;
    }

    /** Drops lines from the start, whatever they hold and however long they are. */
    void skipLines(int count) throws IOException {
        long goal = skippedLines + count;
        while (skippedLines < goal && length > 0) {
            int end = isWholeFile ? length : LineBreaks.withoutOpenEnd(bytes, length);
            int position = 0;
            while (skippedLines < goal && position < end) {
                int lineEnd = LineBreaks.endOf(bytes, position, end);
                skippedLines += lineEnd < end ? 1 : 0;
                position = LineBreaks.after(bytes, lineEnd, end);
            }
            System.arraycopy(bytes, position, bytes, 0, length - position);
            length -= position;
            skippedBytes += position;
            fill(length == 0 || skippedLines < goal);
        }
    }

    long offsetOf(int position) {
        return skippedBytes + position;
    }

    long lineAt(int position) {
        return skippedLines + LineBreaks.count(bytes, 0, position) + 1;
    }

    String text(int start, int end) {
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }

    int markLength() {
        return text.markLength();
    }

    Charset encoding() {
        return text.encoding();
    }
}
