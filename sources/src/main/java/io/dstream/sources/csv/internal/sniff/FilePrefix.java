package io.dstream.sources.csv.internal.sniff;

import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.internal.io.DecodedText;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The start of a file, after any skipped lines, in a buffer that can grow to the limit of a record. */
final class FilePrefix {
    private static final int FIRST_SIZE = 1 << 16;

    byte[] bytes = new byte[FIRST_SIZE + Long.BYTES];
    int length;
    boolean isWholeFile;

    private final DecodedText text;
    private final int limit;
    private long skippedBytes;
    private long skippedLines;

    FilePrefix(DecodedText text, int limit) throws IOException {
        this.text = text;
        this.limit = limit;
        fill();
    }

    private int capacity() {
        return bytes.length - Long.BYTES;
    }

    private void fill() throws IOException {
        if (!isWholeFile) {
            length += text.stream().readNBytes(bytes, length, capacity() - length);
            isWholeFile = length < capacity();
        }
    }

    /** Reads more, unless the limit is reached. */
    boolean grow() throws IOException {
        if (capacity() >= limit) {
            return false;
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(4L * capacity(), limit) + Long.BYTES);
        fill();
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
            fill();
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
