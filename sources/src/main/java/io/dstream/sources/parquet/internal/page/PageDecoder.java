package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Words;

/** Decodes the values of one page, which leave out the nulls. */
public interface PageDecoder {
    /** So many values stay in the processor's cache. */
    int STRIDE = 1 << 11;

    /**
     * Returns the next values, valid until the next call: at least one, and as many as asked for unless their text would
     * take well over so many bytes.
     */
    Column read(int count, long bytes);

    /** Fills a buffer with all the values of a page that has so many bytes, and returns the bytes of the longest. */
    default int readAll(int count, int pageLength, long strideBytes, ColumnBuffer into) {
        // Left to grow, a buffer would take more than was claimed.
        if (into instanceof StringColumnBuffer text) {
            text.reserve((long) pageLength + Words.COPY_ROOM);
            text.resize(count);
        } else if (into instanceof DoubleColumnBuffer floats) {
            floats.resize(count);
        } else {
            ((LongColumnBuffer) into).resize(count);
        }
        into.clear();
        while (into.size() < count) {
            Column some = read(Math.min(count - into.size(), STRIDE), strideBytes);
            into.append(some, 0, some.size());
        }
        int longest = 1;
        if (into.column() instanceof StringColumn text) {
            for (int row = 0; row < count; row++) {
                longest = Math.max(longest, text.end(row) - text.start(row));
            }
        }
        return longest;
    }
}
