package io.dstream.internal.sort;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.spill.RowLayout;
import io.dstream.internal.spill.RowPage;
import io.dstream.internal.spill.RowPageWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of any number of rows. Append its {@link #intake} to their pipeline, or {@link #add} them, and then read them
 * {@link #sorted}.
 *
 * <p>Rows become records in pages, which workers sort while they are in cache, and then merge by ranges of keys. Segment numbers
 * travel with their rows, so the keys of a segmented schema must keep those in order.
 */
public final class ExternalSorter implements AutoCloseable {
    /** A lane keeps its records in pieces of this size, and frees any that a huge row has made larger. */
    private static final int PIECE_BYTES = 1 << 17;

    private final RowLayout layout;
    private final Run run;
    private final RowPageWriter writer;
    private final Progress.Rows unread;

    /** The pages that were filled by {@link #add}, which wait until there are enough to be sorted side by side. */
    private final List<PageFiller.Slot> waiting = new ArrayList<>();

    private @Nullable SortMemory memory;
    private @Nullable PageFiller filler;
    private @Nullable SortedRows finished;
    private long size;

    /** Creates an empty sorter that keeps some columns, among which the keys need not be. */
    public ExternalSorter(Schema schema, BitSet columns, List<SortKey> keys, Run run) {
        this.layout = new RowLayout(schema, columns, keys);
        this.run = run;
        this.unread = Progress.of(run).heldRows();
        this.writer = new RowPageWriter(layout);
    }

    /** Returns the number of rows. */
    public long size() {
        return size;
    }

    /** Returns an operator that gives no rows, but adds them all on the workers. Resetting or closing it clears the sorter. */
    public MorselOperator intake() {
        return new Intake(true);
    }

    /** Adds the rows of a stream on the workers, and then takes no more. The stream is left to its owner. */
    public void fill(Dstream rows) {
        MorselScan.drain(rows, new Intake(false), run);
        finish();
    }

    /** Takes a copy of the rows of a chunk, on the caller's thread. */
    public void add(Chunk chunk) {
        PageFiller pages = filler();
        size += chunk.size();
        unread.add(chunk.size());
        for (int from = 0; from < chunk.size(); ) {
            int written = writer.write(chunk, from, pages.page(), pages.memory.pageBytes());
            from += written;
            if (written == 0) {
                // A huge row is not left waiting beside others.
                boolean isHuge = pages.page().used > pages.memory.pageBytes();
                waiting.add(pages.turnPage());
                if (isHuge || waiting.size() + 1 >= pages.memory.slots()) {
                    sortWaiting();
                }
            }
        }
    }

    /** Returns a new stream of the rows in order, which are made on the workers. It is valid until they are cleared. */
    public Dstream sorted() {
        return MorselScan.of(new MergeToRows(finish(), run), run);
    }

    /**
     * Merges this sorter and another, whose keys compare with its own, and hands both sides of each range of keys to a job.
     *
     * @param skipsTwins whether it may leave out two rows that are stored alike, if neither side has another with their key. It
     *     never leaves out those with the first or the last key of a range.
     * @param newJob makes the job of a lane
     */
    public void mergeBeside(ExternalSorter right, boolean skipsTwins, Supplier<RangePairJob> newJob) {
        try (Dstream noRows = MorselScan.of(new MergeToPairs(finish(), right.finish(), skipsTwins, newJob, run), run)) {
            noRows.next();
        }
    }

    private SortedRows finish() {
        if (finished == null) {
            if (filler().page().used > 0) {
                waiting.add(filler().turnPage());
            }
            sortWaiting();
            filler = null;
            List<SortedRun> all = memory().finish();
            finished = new SortedRows(layout, all, memory().sizes, memory().readBytes(), unread);
        }
        return finished;
    }

    /** Removes all rows and frees their memory and files. More may then be added. */
    public void clear() {
        SortMemory held = memory;
        memory = null;
        filler = null;
        finished = null;
        waiting.clear();
        size = 0;
        unread.setLeft(0);
        if (held != null) {
            held.close();
        }
    }

    @Override
    public void close() {
        clear();
    }

    /** No memory is claimed before the first row, since the steps before may need it until then. */
    private synchronized SortMemory memory() {
        if (memory == null) {
            memory = new SortMemory(layout.columnCount(), run);
        }
        return memory;
    }

    private synchronized PageFiller filler() {
        if (finished != null) {
            throw new IllegalStateException("Rows cannot be added to those that are being read.");
        }
        if (filler == null) {
            filler = new PageFiller(memory());
        }
        return filler;
    }

    private void sortWaiting() {
        SortedRun.InMemory[] sorted = new SortedRun.InMemory[waiting.size()];
        Workers.of(run)
                .forEach(
                        sorted.length,
                        index -> sorted[index] = waiting.get(index).sort());
        waiting.clear();
        for (SortedRun.InMemory page : sorted) {
            memory().add(page);
        }
    }

    private final class Intake extends BaseOperator {
        private final boolean ownsSorter;

        Intake(boolean ownsSorter) {
            super(layout.schema, 1);
            this.ownsSorter = ownsSorter;
        }

        @Override
        public boolean readsAll() {
            return true;
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new IntakeLane(morsel);
        }

        @Override
        public void rewind() {
            close();
        }

        @Override
        public void close() {
            if (ownsSorter) {
                clear();
            }
        }
    }

    /** Encodes its rows, copies them into the shared page in its turn, and then sorts any page that this has filled. */
    private final class IntakeLane implements MorselOperator.Lane {
        private final Morsel morsel;
        private final PageFiller pages = filler();
        private final List<PageFiller.Slot> filled = new ArrayList<>();
        private final List<RowPage> pieces = new ArrayList<>();
        private RowPageWriter ownWriter = new RowPageWriter(layout);
        private int rowCount;

        IntakeLane(Morsel morsel) {
            this.morsel = morsel;
        }

        @Override
        public void prepare(Chunk rows) {
            rowCount = rows.size();
            for (int from = 0, piece = 0; from < rowCount; ) {
                if (piece == pieces.size()) {
                    pieces.add(new RowPage());
                }
                int written = ownWriter.write(rows, from, pieces.get(piece), PIECE_BYTES);
                from += written;
                piece += written == 0 ? 1 : 0;
            }
        }

        @Override
        public void takeTurn(int turn) {
            size += rowCount;
            unread.add(rowCount);
            for (RowPage piece : pieces) {
                pages.append(piece, filled);
            }
        }

        @Override
        public @Nullable Chunk output() {
            for (int piece = 0; piece < pieces.size(); piece++) {
                if (pieces.get(piece).used > PIECE_BYTES) {
                    pieces.set(piece, new RowPage());
                    ownWriter = new RowPageWriter(layout);
                }
                pieces.get(piece).clear();
            }
            for (PageFiller.Slot page : filled) {
                SortedRun.InMemory sorted = page.sort();
                morsel.onDelivery(() -> pages.memory.add(sorted));
            }
            filled.clear();
            return null;
        }
    }
}
