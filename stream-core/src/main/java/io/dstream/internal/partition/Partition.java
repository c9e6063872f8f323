package io.dstream.internal.partition;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.internal.partition.PageFile.Page;
import org.jspecify.annotations.Nullable;

/** The rows of one partition: a chain of pages in a file, and the page that is being filled. For one thread at a time. */
final class Partition {
    private final PageWriter writer;

    long size;
    long bytes;
    private @Nullable ChunkBuffer open;
    private long openBytes;
    private @Nullable Page first;
    private @Nullable Page last;

    Partition(PageWriter writer) {
        this.writer = writer;
    }

    void add(Chunk rows, int start, int end) {
        long pageBytes = writer.pageBytes;
        size += end - start;
        for (int from = start; from < end; ) {
            if (open == null) {
                open = writer.open();
            }
            int count = (int) Math.max(1, Math.min(end - from, pageBytes / Long.BYTES));
            long more = writer.bytesOf(rows, from, from + count);
            while (count > 1 && more > pageBytes / 2) {
                count /= 2;
                more = writer.bytesOf(rows, from, from + count);
            }
            if (more > pageBytes && open.size() > 0) {
                // A long row gets a page of its own, so that a merge knows from the pages how much it takes on.
                write(open);
            }
            open.append(rows, from, from + count);
            from += count;
            bytes += more;
            openBytes += more;
            if (openBytes > 2 * pageBytes) {
                // Or every partition would soon keep room for the longest row.
                flush();
            } else if (openBytes >= pageBytes * 3 / 4) {
                write(open);
            }
        }
    }

    private void write(ChunkBuffer page) {
        last = writer.write(page.chunk(), openBytes, last);
        first = first == null ? last : first;
        page.clear();
        openBytes = 0;
    }

    /** Writes what is left, and frees the page. */
    void flush() {
        if (open != null) {
            if (open.size() > 0) {
                write(open);
            }
            open = null;
            writer.release();
        }
    }

    /** Takes over the pages of another, after its own. Both are flushed. */
    void append(Partition other) {
        if (last != null && other.first != null) {
            writer.file.link(last, other.first);
        }
        first = first == null ? other.first : first;
        last = other.last == null ? last : other.last;
        size += other.size;
        bytes += other.bytes;
    }

    @Nullable
    PageChain pages() {
        if (open != null) {
            throw new IllegalStateException("A partition is read before it is flushed.");
        }
        return first == null || last == null ? null : new PageChain(writer.file, first, last);
    }
}
