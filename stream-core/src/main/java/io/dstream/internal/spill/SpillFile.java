package io.dstream.internal.spill;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Sorted runs of records in a temporary file, one after another. */
public final class SpillFile implements AutoCloseable {
    private final Run run;
    private final TempFile file;
    private final OpenFiles open;

    /** Where each sorted run starts, and then where the last one ends. */
    private final List<Long> bounds = new ArrayList<>(List.of(0L));

    public SpillFile(Run run) {
        this.run = run;
        this.file = new TempFile("spill", run.settings().tempDir());
        this.open = RunContext.of(run).stateOf(OpenFiles.class, OpenFiles.class, () -> new OpenFiles(run));
        open.files.add(file);
    }

    void append(RowPage page) {
        file.append(page.bytes, 0, page.used);
        MemoryBudget.of(run).countSpilled(page.used);
    }

    public void appendSortedRun(SortedRunMerger records, int bufferBytes) {
        RowPage page = new RowPage();
        while (records.fill(page, bufferBytes, Integer.MAX_VALUE)) {
            append(page);
        }
        bounds.add(file.size());
    }

    /** Returns a file in which so many sorted runs at a time have become one, and closes this one. */
    public SpillFile mergedBy(int fanIn, int bufferBytes) {
        SpillFile merged = new SpillFile(run);
        try {
            for (int from = 0; from < sortedRuns(); from += fanIn) {
                merged.appendSortedRun(
                        new SortedRunMerger(read(from, Math.min(from + fanIn, sortedRuns()), bufferBytes)),
                        bufferBytes);
            }
            close();
            return merged;
        } catch (RuntimeException failure) {
            merged.close();
            throw failure;
        }
    }

    public int sortedRuns() {
        return bounds.size() - 1;
    }

    /** Returns cursors over the sorted runs from one up to another. */
    public List<RowPageCursor> read(int from, int to, int bufferBytes) {
        List<RowPageCursor> cursors = new ArrayList<>();
        for (int index = from; index < to; index++) {
            cursors.add(new Reader(bounds.get(index), bounds.get(index + 1), bufferBytes));
        }
        return cursors;
    }

    /** Returns a cursor over all that has been appended so far. */
    RowPageCursor readAll(int bufferBytes) {
        return new Reader(0, file.size(), bufferBytes);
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
