package io.dstream.internal.partition;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.ValueRange;
import io.dstream.internal.codec.ChunkCodec;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.spill.TempFile;
import io.dstream.internal.text.Words;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Chunks in a temporary file, as chains of pages. Each page starts with the place of the next in its chain, so no index grows in
 * memory. Threads may share it, each with a {@link Codec} of its own.
 */
final class PageFile implements AutoCloseable {
    private static final int LINK_BYTES = Long.BYTES + Integer.BYTES;

    private final Schema schema;
    private final Run run;
    private volatile @Nullable TempFile file;
    private final Progress.Rows unread;
    private long size;
    private int longestPage;

    /** Where a page starts, and the bytes that follow its link. */
    record Page(long position, int length) {}

    PageFile(Schema schema, Run run) {
        this.schema = schema;
        this.run = run;
        this.unread = Progress.of(run).heldRows();
    }

    private synchronized Page allocate(int length) {
        if (file == null) {
            file = new TempFile("spill", run.settings().tempDir());
        }
        Page page = new Page(size, length);
        size += LINK_BYTES + length;
        longestPage = Math.max(longestPage, length);
        return page;
    }

    private TempFile file() {
        return Objects.requireNonNull(file);
    }

    /** Makes one page follow another that was the last of its chain. */
    void link(Page page, Page next) {
        ByteBuffer link = ByteBuffer.allocate(LINK_BYTES).putLong(next.position).putInt(next.length);
        file().write(page.position, link.array(), 0, LINK_BYTES);
    }

    /** Returns the page after one that is not the last of its chain. */
    Page after(Page page) {
        ByteBuffer link = ByteBuffer.allocate(LINK_BYTES);
        file().read(page.position, link.array(), 0, LINK_BYTES);
        return new Page(link.getLong(), link.getInt());
    }

    /** Returns the numbers that a page was written with. */
    ValueRange numbersOf(Page page) {
        byte[] label = new byte[2 * Long.BYTES];
        file().read(page.position + LINK_BYTES + page.length - label.length, label, 0, label.length);
        return new ValueRange(Words.read(label, 0), Words.read(label, Long.BYTES));
    }

    /** Returns the bytes of the longest page. */
    synchronized int longestPage() {
        return longestPage;
    }

    @Override
    public synchronized void close() {
        unread.setLeft(0);
        if (file != null) {
            file.close();
            file = null;
        }
    }

    /** Writes and reads pages, for one thread at a time. */
    final class Codec {
        private final ChunkCodec chunks = new ChunkCodec(schema);
        private final Output encoded = new Output(0, -1);
        private byte[] bytes = {};

        /** Writes a page, with the range of its numbers to be read without the rows, at the end of a chain or as a new one. */
        Page write(Chunk rows, ValueRange numbers, @Nullable Page last) {
            RunContext.of(run).checkpoint();
            unread.add(rows.size());
            chunks.write(rows, encoded);
            encoded.writeLong(numbers.low());
            encoded.writeLong(numbers.high());
            Page page = allocate(encoded.position());
            file().write(page.position + LINK_BYTES, encoded.getBuffer(), 0, page.length);
            MemoryBudget.of(run).countSpilled(page.length);
            if (last != null) {
                link(last, page);
            }
            return page;
        }

        /** Returns the rows of a page, valid until the next call. */
        Chunk read(Page page) {
            RunContext.of(run).checkpoint();
            if (bytes.length < page.length) {
                bytes = new byte[page.length + page.length / 4];
            }
            file().read(page.position + LINK_BYTES, bytes, 0, page.length);
            Chunk rows = chunks.read(new Input(bytes, 0, page.length));
            unread.complete(rows.size());
            return rows;
        }
    }
}
