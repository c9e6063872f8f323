package io.dstream.sources.bcols.internal;

import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A window on the decompressed bytes of one column, which knows how many whole values it holds. */
final class BcolsColumnBytes implements AutoCloseable {
    final BcolsColumnFile file;
    private final Run run;
    private final int usualSize;
    private @Nullable InputStream stream;
    private boolean ended;
    private int values;
    byte[] bytes = {};
    int position;
    int limit;

    BcolsColumnBytes(BcolsColumnFile file, Run run, int usualSize) {
        this.file = file;
        this.run = run;
        this.usualSize = usualSize;
    }

    /** Reads on until there is a whole value, or the file ends. */
    void fill() {
        try {
            if (values == 0 || limit - position < usualSize / 2) {
                readInto(Math.max(usualSize, limit - position));
            }
            while (values == 0 && !ended) {
                readInto(largerSize());
            }
        } catch (IOException failure) {
            throw ResourceException.unreadable(file.path(), failure);
        }
        if (values == 0 && position < limit) {
            throw new DataException(
                    file.diagnostic(" ends in the middle of a value. Is its type " + file.dtype() + "?"));
        }
    }

    private int largerSize() {
        long most = Math.min(MemoryBudget.of(run).record(), 1 << 30);
        if (bytes.length >= most) {
            throw new ResourceException(file.diagnostic(" has a value of more than " + MemoryBudget.describe(most)
                            + ". Raise the heap (-Xmx) or the budget.")
                    .as(DstreamException.Kind.OVER_BUDGET));
        }
        return (int) Math.min(2L * bytes.length, most);
    }

    private void readInto(int size) throws IOException {
        if (ended) {
            return;
        }
        if (stream == null) {
            stream = file.open();
        }
        byte[] window = bytes.length == size ? bytes : new byte[size];
        System.arraycopy(bytes, position, window, 0, limit - position);
        limit -= position;
        position = 0;
        bytes = window;
        limit += stream.readNBytes(bytes, limit, size - limit);
        ended = limit < size;
        if (ended) {
            // Go accepts a last string without its newline.
            if (file.dtype() == Dtype.STRING && limit > 0 && bytes[limit - 1] != '\n') {
                bytes[limit++] = '\n';
            }
        }
        values = countValues();
    }

    private int countValues() {
        if (file.dtype().width() > 0) {
            return limit / file.dtype().width();
        }
        boolean isText = file.dtype() == Dtype.STRING;
        int count = 0;
        for (int index = 0; index < limit; index++) {
            count += (isText ? bytes[index] == '\n' : bytes[index] >= 0) ? 1 : 0;
        }
        return count;
    }

    /** Returns how many whole values there are, which after a {@link #fill} is 0 only at the end. */
    int values() {
        return values;
    }

    /** Gives up values, whose bytes stay until the next {@link #fill}. */
    void consume(int count, int end) {
        values -= count;
        position = end;
    }

    /** A failure to close what was only read loses nothing. */
    @Override
    public void close() {
        IOUtils.closeQuietly(stream);
    }
}
