package io.dstream.internal.sort;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.spill.RowPage;
import io.dstream.internal.spill.RowPageCursor;
import io.dstream.internal.spill.RowPageWriter;
import io.dstream.internal.spill.SortedRunMerger;
import io.dstream.internal.spill.SpillFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of any number of rows: {@link #add} them all, and then read them {@link #sorted}.
 *
 * <p>Workers sort pages that fit in cache. When the pages outgrow the reservation, they are merged into a sorted run in a temporary
 * file. Segment numbers travel with their rows, so the keys of a segmented schema must keep those in order.
 */
public final class ExternalSorter implements AutoCloseable {
    private static final int MIN_PAGE_BYTES = 64;
    private static final int MAX_PAGE_BYTES = 1 << 22;
    private static final int PAGES_IN_RESERVATION = 32;

    /** A smaller page is not worth handing to a worker while the next is filled. */
    private static final int SMALL_PAGE_BYTES = 1 << 15;

    /** Below this, calls to the system take longer than one more pass with fewer and larger buffers. */
    private static final int SMALL_BUFFER_BYTES = 1 << 12;

    /** A reservation has room for at least so many small pages or buffers. */
    private static final int FEWEST_IN_RESERVATION = 8;

    private static final int MAX_BUFFER_BYTES = 1 << 18;
    private static final int BUFFERS_IN_RESERVATION = 512;
    private static final int MIN_FAN_IN = 3;
    private static final int MAX_SLOTS = 4;
    private static final int SMALL_RECORD_BYTES = 24;

    private final Run run;

    private final MemoryReservation reservation;
    private final RowPageWriter writer;

    private final List<RowPage> pages = new ArrayList<>();
    private final Deque<RowPage> spare = new ArrayDeque<>();
    private WorkerRing<Slot> ring;
    private int slots = 1;
    private int pageBytes;
    private int readBytes;
    private long heldBytes;
    private long size;
    private boolean finished;
    private @Nullable SpillFile file;

    /** Creates an empty sorter that keeps some columns, among which the keys need not be. */
    public ExternalSorter(Schema schema, BitSet columns, List<SortKey> keys, Run run) {
        this.run = run;

        this.reservation = MemoryBudget.of(run).newReservation();
        this.writer = new RowPageWriter(schema, columns, keys);

        this.ring = new WorkerRing<>(Workers.of(run), slots, Slot::new);
    }

    /** Returns the number of rows. */
    public long size() {
        return size;
    }

    /** Takes a copy of the rows of a chunk. */
    public void add(Chunk chunk) {
        if (finished) {
            throw new IllegalStateException("Rows cannot be added to those that are being read.");
        }
        if (size == 0) {
            reservation.setActive(true);
            fitPages();
        }
        size += chunk.size();
        for (int from = 0; from < chunk.size(); ) {
            int written = writer.write(chunk, from, ring.vacant().unsorted, pageBytes);
            from += written;
            if (written == 0) {
                submit();
                if (pageBytes > MIN_PAGE_BYTES && slotBytes() > reservation.limit()) {
                    collectAll();
                    fitPages();
                }
            }
        }
    }

    /** Returns a new stream of the rows in order, which is valid until they are cleared. */
    public Dstream sorted() {
        if (!finished) {
            finish();
            finished = true;
        }
        SpillFile spilled = file;
        return writer.readBack(
                () -> spilled == null
                        ? mergeOfPages()
                        : new SortedRunMerger(spilled.read(0, spilled.sortedRuns(), readBytes)),
                MemoryBudget.of(run));
    }

    /** Removes all rows and frees their memory and files. More may then be added. */
    public void clear() {
        dropPages();
        reservation.release();
        size = 0;
        finished = false;
        if (file != null) {
            file.close();
            file = null;
        }
    }

    @Override
    public void close() {
        clear();
    }

    /** Returns the size of which so many fit in the reservation, but rather fewer of them than very small ones. */
    private int partOfReservation(int parts, int small, int most) {
        long limit = reservation.limit();
        long bytes = Math.max(limit / parts, Math.min(small, limit / FEWEST_IN_RESERVATION));
        return (int) Math.max(MIN_PAGE_BYTES, Math.min(bytes, most));
    }

    /** Sizes the pages by what the reservation is now, which shrinks as other sorts start. */
    private void fitPages() {
        pageBytes = partOfReservation(PAGES_IN_RESERVATION, SMALL_PAGE_BYTES, MAX_PAGE_BYTES);
        slots = pageBytes > SMALL_PAGE_BYTES || reservation.limit() == 0
                ? Math.min(Workers.of(run).threads() + 1, MAX_SLOTS)
                : 1;
        ring = new WorkerRing<>(Workers.of(run), slots, Slot::new);
        spare.clear();
        // Claimed at once, or sorters that start together would all take large pages.
        reservation.hold(heldBytes + slotBytes());
    }

    private int bufferBytes() {
        return partOfReservation(BUFFERS_IN_RESERVATION, SMALL_BUFFER_BYTES, MAX_BUFFER_BYTES);
    }

    private long bytesPerSortedRun() {
        return Math.max(bufferBytes(), writer.largestRecord());
    }

    private int fanIn() {
        return (int) Math.max(MIN_FAN_IN, Math.min(reservation.limit() / bytesPerSortedRun(), BUFFERS_IN_RESERVATION));
    }

    private void collectAll() {
        while (!ring.isEmpty()) {
            collect();
        }
    }

    private void submit() {
        Slot slot = ring.vacant();
        slot.sorted = spare.isEmpty() ? new RowPage() : spare.remove();
        // A huge row is not left waiting beside others.
        boolean isHuge = slot.unsorted.used > pageBytes;
        ring.submit();
        while (ring.isFull() || ring.isOldestDone() || (isHuge && !ring.isEmpty())) {
            collect();
        }
    }

    private void collect() {
        Slot slot = ring.take();
        pages.add(slot.sorted);
        heldBytes += slot.sorted.bytes.length;
        if (!reservation.hold(heldBytes + (long) spare.size() * pageBytes + slotBytes()) && spare.isEmpty()) {
            spill();
        }
    }

    private long slotBytes() {
        return slots * (2L * pageBytes + (long) pageBytes / SMALL_RECORD_BYTES * PageSorter.BYTES_PER_RECORD);
    }

    private void spill() {
        if (file == null) {
            file = new SpillFile(run);
        }
        file.appendSortedRun(mergeOfPages(), Math.min(pageBytes, MAX_BUFFER_BYTES));
        long affordable = Math.max((reservation.limit() - slotBytes()) / pageBytes, 0);
        pages.stream()
                .filter(page -> page.bytes.length <= pageBytes + RowPage.SLACK)
                .limit(affordable)
                .forEach(spare::add);
        reservation.hold((long) spare.size() * pageBytes + slotBytes());
        pages.clear();
        heldBytes = 0;
    }

    private SortedRunMerger mergeOfPages() {
        List<RowPageCursor> cursors = new ArrayList<>();
        for (RowPage page : pages) {
            cursors.add(RowPageCursor.over(List.of(page)));
        }
        return new SortedRunMerger(cursors.isEmpty() ? List.of(RowPageCursor.over(List.of())) : cursors);
    }

    private void finish() {
        if (ring.vacant().unsorted.count > 0) {
            submit();
        }
        collectAll();
        ring = new WorkerRing<>(Workers.of(run), slots, Slot::new);
        // What it keeps while it is read must fit without the reserve, which the next sort needs.
        reservation.setActive(false);
        if (file == null && reservation.hold(heldBytes)) {
            return;
        }
        if (!pages.isEmpty()) {
            spill();
        }
        dropPages();
        if (file != null) {
            file = mergedForReading(file);
        }
    }

    private SpillFile mergedForReading(SpillFile spilled) {
        readBytes = bufferBytes();
        long perRun = bytesPerSortedRun();
        int mostRead = fanIn();
        reservation.setActive(true);
        SpillFile merged = spilled;
        while (merged.sortedRuns() > mostRead) {
            merged = merged.mergedBy(fanIn(), bufferBytes());
        }
        reservation.setActive(false);
        reservation.hold(merged.sortedRuns() * perRun);
        return merged;
    }

    private void dropPages() {
        ring.clear();
        ring = new WorkerRing<>(Workers.of(run), slots, Slot::new);
        pages.clear();
        spare.clear();
        heldBytes = 0;
    }

    private static final class Slot implements Runnable {
        private final PageSorter sort = new PageSorter();
        private final RowPage unsorted = new RowPage();
        private RowPage sorted = new RowPage();

        @Override
        public void run() {
            sort.sort(unsorted, sorted);
            unsorted.clear();
        }
    }
}
