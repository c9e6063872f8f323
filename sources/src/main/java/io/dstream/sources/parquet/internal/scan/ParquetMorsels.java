package io.dstream.sources.parquet.internal.scan;

import io.dstream.Chunk;
import io.dstream.DstreamException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.pipeline.ChunkSizes;
import io.dstream.internal.pipeline.MorselSource;
import io.dstream.internal.pipeline.ScanFilter;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.page.HeldDataPage;
import io.dstream.sources.parquet.internal.page.ScanMemory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts some files with the same columns into morsels. Idle threads load pages ahead, across row groups and files, and each morsel then
 * decodes its own rows of them. A column that cannot be held so is decoded in order, a batch at a time, by tasks of its own.
 */
final class ParquetMorsels implements MorselSource {
    /** With its objects, a footer takes some four times its length. */
    private static final int HEAP_PER_FOOTER_BYTE = 4;

    private final ParquetFiles files;
    private final LongConsumer bytesRead;
    private final int endFile;
    private final Schema schema;
    private final Request request;
    private final @Nullable ScanFilter filter;
    private final ScanMemory memory;
    private final PageWindow window;
    private final Deque<OpenFile> open = new ArrayDeque<>();

    /** The row groups whose pages are known and that have rows still to be cut. */
    private final Deque<RowGroupPages> planned = new ArrayDeque<>();

    /** The latest file to be opened, and the next of its row groups to be planned. */
    private OpenFile latest;

    private int nextGroup;
    private long rowsPlanned;

    /** What went wrong with a later file, which waits until the rows before it have been read. */
    private @Nullable DstreamException failure;

    /** The next row to cut, in the first of the planned groups. */
    private long nextRow;

    private long morselsCut;
    private long morselsFinished;

    /** Reads the files from one index up to another. */
    ParquetMorsels(
            ParquetFiles files,
            int firstFile,
            int endFile,
            Request request,
            @Nullable ScanFilter filter,
            LongConsumer bytesRead) {
        this.bytesRead = bytesRead;
        this.files = files;
        this.endFile = endFile;
        this.request = request;
        this.filter = filter;
        latest = open(firstFile);
        schema = latest.footer.schema();
        memory = ScanMemory.of(request.run(), latest.leafCount());
        window = new PageWindow(request.run(), memory);
    }

    private OpenFile open(int index) {
        ParquetInput input = files.reopen(index);
        try {
            open.add(new OpenFile(index, input, files.footer(index, input), request));
            return open.getLast();
        } catch (RuntimeException unusable) {
            input.close();
            throw unusable;
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int lanes() {
        return memory.lanes;
    }

    @Override
    public Reader newReader() {
        return new Lane();
    }

    /** The pages of the next morsel may lack room, and the batches that streams would fill next may still be in use. */
    @Override
    public boolean isFull() {
        RowGroupPages group = planned.peek();
        if (group == null) {
            return true;
        }
        for (LeafPrefetcher stream : group.file.streams()) {
            if (!stream.canOffer(morselsFinished)) {
                return true;
            }
        }
        return window.lacks(group.rowsBefore + nextRow);
    }

    /** Plans the next row group that has rows to read, and tells whether there is one that may be planned now. */
    private boolean planGroup() {
        while (failure == null && (nextGroup < latest.groups.size() || mayOpenNext())) {
            try {
                if (nextGroup == latest.groups.size()) {
                    latest = open(latest.index + 1);
                    nextGroup = 0;
                } else if (plan(new RowGroupPages(latest, nextGroup++, rowsPlanned, request.ranges(), memory))) {
                    return true;
                }
            } catch (DstreamException later) {
                failure = later;
            }
        }
        return false;
    }

    private boolean plan(RowGroupPages group) {
        rowsPlanned += group.rows;
        if (group.nextToRead(0) == group.rows) {
            return false;
        }
        nextRow = planned.isEmpty() ? group.nextToRead(0) : nextRow;
        planned.add(group);
        window.add(group);
        return true;
    }

    /** Files with streams or a large footer take too much to be open together. */
    private boolean mayOpenNext() {
        if (planned.isEmpty() && morselsFinished == morselsCut) {
            closeBefore(endFile);
        }
        long footers =
                ((long) latest.input.footerLength() * HEAP_PER_FOOTER_BYTE + ParquetInput.TAIL_BYTES) * open.size();
        boolean isLight = latest.streamed.isEmpty() && footers <= memory.aheadBytes && open.size() <= 2 * memory.lanes;
        return latest.index + 1 < endFile && (open.isEmpty() || isLight);
    }

    private void closeBefore(int index) {
        while (!open.isEmpty() && open.element().index < index) {
            OpenFile file = open.remove();
            file.close();
            files.requireUnchanged(file.index);
        }
        if (open.isEmpty()) {
            memory.clearSpill();
        }
    }

    /** Not before the first morsel has been read, so that a small table or a {@code head} starts no thread. */
    private void lookAhead() {
        do {
            window.admitAhead();
        } while (window.isThrough() && planned.size() <= memory.lanes && planGroup());
    }

    private @Nullable RowRange cut() {
        if (planned.isEmpty() && !planGroup()) {
            if (failure != null) {
                throw failure;
            }
            bytesRead.accept(files.bytesUpTo(endFile, 0));
            return null;
        }
        RowGroupPages group = planned.element();
        List<@Nullable HeldDataPage> pages = group.pagesAt(nextRow);
        int most = mostRows(group, pages);
        window.admitFor(group.rowsBefore + nextRow);
        LeafSlices streamed = takeStreamed(group.file, most);
        RowRange range = new RowRange(group, nextRow, streamed.rows(), pages, streamed);
        morselsCut++;
        nextRow = group.nextToRead(nextRow + range.rows());
        bytesRead.accept(files.bytesUpTo(group.file.index, range.shareOfFile()));
        if (nextRow == group.rows) {
            planned.remove();
            nextRow = planned.isEmpty() ? 0 : planned.element().nextToRead(0);
        }
        return range;
    }

    /** Divides what is left of a stretch evenly. It starts the streams that begin with this row group. */
    private int mostRows(RowGroupPages group, List<@Nullable HeldDataPage> pages) {
        long most = memory.morselRows;
        for (int column = 0; column < pages.size(); column++) {
            HeldDataPage page = pages.get(column);
            if (page == null) {
                group.file.stream(column, group.index, memory, Workers.of(request.run()));
            } else {
                most = Math.max(1, Math.min(most, memory.morselBytes / (page.bytesPerRow() + 1)));
            }
        }
        long left = group.endOfStretch(nextRow) - nextRow;
        long morsels = (left - 1) / most + 1;
        // The batches of streams end at round numbers.
        return (int) (group.file.streams().isEmpty() ? (left - 1) / morsels + 1 : Math.min(left, most));
    }

    private LeafSlices takeStreamed(OpenFile file, int most) {
        int rows = most;
        Map<Integer, LeafBatch.Slice> slices = new HashMap<>();
        try {
            for (LeafPrefetcher stream : file.streams()) {
                rows = Math.min(rows, stream.offer(morselsCut));
            }
        } catch (DstreamException thrown) {
            // A file that was written to in place explains any failure.
            file.input.checkReads();
            throw thrown;
        }
        for (LeafPrefetcher stream : file.streams()) {
            slices.put(stream.leaf().index(), stream.take(rows));
        }
        return new LeafSlices(file.input, memory, slices, rows);
    }

    /** A reset opens the files anew. */
    @Override
    public void rewind() {
        throw new IllegalStateException("It serves one pass.");
    }

    @Override
    public void close() {
        window.clear();
        while (!open.isEmpty()) {
            open.remove().close();
        }
        memory.close();
    }

    private final class Lane implements Reader {
        private final RangeDecoder decoder = new RangeDecoder(schema, filter, memory);
        private @Nullable RowRange range;
        private @Nullable Chunk rows;
        private int position;

        @Override
        public boolean claim() {
            range = cut();
            return range != null;
        }

        @Override
        public void prepare() {
            RowRange own = Objects.requireNonNull(range);
            position = 0;
            window.offerToIdleThreads();
            try {
                rows = decoder.decode(own);
            } finally {
                // A file that was written to in place explains any failure, and spoils rows that had none.
                own.group().file.input.checkReads();
            }
        }

        /** Rows that share a long text take little room here, but much wherever they are copied. */
        @Override
        public @Nullable Chunk output() {
            if (rows == null) {
                return null;
            }
            int from = position;
            position += decoder.mayBeLong() ? ChunkSizes.fitting(rows, from, memory.morselBytes) : rows.size();
            return position - from == rows.size() ? rows : rows.slice(from, position);
        }

        @Override
        public boolean hasMore() {
            return rows != null && position < rows.size();
        }

        @Override
        public void finish() {
            RowRange own = Objects.requireNonNull(range);
            range = null;
            rows = null;
            morselsFinished++;
            window.releaseBefore(own.end());
            closeBefore(own.group().file.index);
            lookAhead();
        }
    }
}
