package io.dstream.internal.spill;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** Records in a temporary file. Any thread may write and read the parts that have been allotted. */
public final class SpillFile implements AutoCloseable {
    private final Run run;
    private final TempFile file;
    private final OpenFiles open;

    private long size;

    public SpillFile(Run run) {
        this.run = run;
        this.file = new TempFile("spill", run.settings().tempDir());
        this.open = RunContext.of(run).stateOf(OpenFiles.class, OpenFiles.class, () -> new OpenFiles(run));
        open.files.add(file);
    }

    /** Returns the bytes that have been allotted. */
    public long size() {
        return size;
    }

    /** Allots some bytes at the end, and returns where they start. */
    public synchronized long allot(long bytes) {
        MemoryBudget.of(run).countSpilled(bytes);
        size += bytes;
        return size - bytes;
    }

    public void write(long position, RowPage page) {
        file.write(position, page.bytes, 0, page.used);
    }

    void append(RowPage page) {
        write(allot(page.used), page);
    }

    /** Returns a cursor over the records between two positions. */
    public RowPageCursor read(long from, long to, int bufferBytes) {
        return new Reader(from, to, bufferBytes);
    }

    @Override
    public void close() {
        open.files.remove(file);
        file.close();
    }

    /** The files that a run closes at its end, since a failure may strike before their owners have been handed them. */
    private static final class OpenFiles {
        final Set<TempFile> files = new HashSet<>();

        OpenFiles(Run run) {
            run.atEnd(() -> files.forEach(file -> run.atEnd(file::close)));
        }
    }

    private final class Reader extends RowPageCursor {
        private final long limit;
        private final int bufferBytes;
        private long position;

        Reader(long start, long limit, int bufferBytes) {
            this.position = start;
            this.limit = limit;
            this.bufferBytes = bufferBytes;
        }

        @Override
        boolean refill() {
            RunContext.of(run).checkpoint();
            while (!isWhole() && position < limit) {
                int kept = end - record;
                int needed = kept < RowPage.HEADER_BYTES ? RowPage.HEADER_BYTES : RowPage.length(bytes, record);
                System.arraycopy(bytes, record, bytes, 0, kept);
                record = 0;
                end = (int) Math.min(Math.max(bufferBytes, needed), kept + limit - position);
                if (bytes.length < end + RowPage.SLACK) {
                    bytes = Arrays.copyOf(bytes, end + RowPage.SLACK);
                }
                file.read(position, bytes, kept, end);
                position += end - kept;
            }
            if (record == end) {
                bytes = new byte[0];
            }
            return record < end;
        }
    }
}
