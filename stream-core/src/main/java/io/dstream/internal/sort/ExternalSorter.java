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
import io.dstream.internal.spill.RecordCursor;
import io.dstream.internal.spill.RecordStream;
import io.dstream.internal.spill.RecordWriter;
import io.dstream.internal.spill.RowLayout;
import io.dstream.internal.spill.RowPage;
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
 * <p>Workers sort pages that fit in cache. When the pages outgrow the allowance, they are merged into a run in a temporary
 * file. Segment numbers travel with their rows, so the keys of a segmented schema must keep those in order.
 */
public final class ExternalSorter implements AutoCloseable {
    private static final int MIN_PAGE_BYTES = 64;
    private static final int MAX_PAGE_BYTES = 1 << 22;
    private static final int PAGES_IN_ALLOWANCE = 32;

    /** A smaller page is not worth handing to a worker while the next is filled. */
    private static final int SMALL_PAGE_BYTES = 1 << 15;

    /** Below this, calls to the system take longer than one more pass with fewer and larger buffers. */
    private static final int SMALL_BUFFER_BYTES = 1 << 12;

    /** An allowance has room for at least so many small pages or buffers. */
    private static final int FEWEST_IN_ALLOWANCE = 8;

    private static final int MAX_BUFFER_BYTES = 1 << 18;
    private static final int BUFFERS_IN_ALLOWANCE = 512;
    private static final int MIN_FAN_IN = 3;
    private static final int MAX_SLOTS = 4;
    private static final int SMALL_RECORD_BYTES = 24;

    private final Run run;
    private final RowLayout layout;
    private final MemoryReservation allowance;
    private final RecordWriter writer;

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
        this.layout = new RowLayout(schema, columns);
        this.allowance = MemoryBudget.of(run).newAllowance();
        this.writer = new RecordWriter(layout, keys);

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
            allowance.setActive(true);
            fitPages();
        }
        size += chunk.size();
        for (int from = 0; from < chunk.size(); ) {
            int written = writer.write(chunk, from, ring.vacant().unsorted, pageBytes);
            from += written;
            if (written == 0) {
                submit();
                if (pageBytes > MIN_PAGE_BYTES && slotBytes() > allowance.limit()) {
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
        SpillFile runs = file;
        return new RecordStream(
                layout,
                () -> runs == null ? mergeOfPages() : new SortedRunMerger(runs.read(0, runs.runs(), readBytes)),
                MemoryBudget.of(run));
    }

    /** Removes all rows and frees their memory and files. More may then be added. */
    public void clear() {
        dropPages();
        allowance.release();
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

    /** Returns the size of which so many fit in the allowance, but rather fewer of them than very small ones. */
    private int partOfAllowance(int parts, int small, int most) {
        long limit = allowance.limit();
        long bytes = Math.max(limit / parts, Math.min(small, limit / FEWEST_IN_ALLOWANCE));
        return (int) Math.max(MIN_PAGE_BYTES, Math.min(bytes, most));
    }

    /** Sizes the pages by what the allowance is now, which shrinks as other sorts start. */
    private void fitPages() {
        pageBytes = partOfAllowance(PAGES_IN_ALLOWANCE, SMALL_PAGE_BYTES, MAX_PAGE_BYTES);
        slots = pageBytes > SMALL_PAGE_BYTES || allowance.limit() == 0
                ? Math.min(Workers.of(run).threads() + 1, MAX_SLOTS)
                : 1;
        ring = new WorkerRing<>(Workers.of(run), slots, Slot::new);
        spare.clear();
        // Claimed at once, or sorters that start together would all take large pages.
        allowance.hold(heldBytes + slotBytes());
    }

    private int bufferBytes() {
        return partOfAllowance(BUFFERS_IN_ALLOWANCE, SMALL_BUFFER_BYTES, MAX_BUFFER_BYTES);
    }

    private long bytesPerRun() {
        return Math.max(bufferBytes(), writer.largestRecord());
    }

    private int fanIn() {
        return (int) Math.max(MIN_FAN_IN, Math.min(allowance.limit() / bytesPerRun(), BUFFERS_IN_ALLOWANCE));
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
        if (!allowance.hold(heldBytes + (long) spare.size() * pageBytes + slotBytes()) && spare.isEmpty()) {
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
        file.appendRun(mergeOfPages(), Math.min(pageBytes, MAX_BUFFER_BYTES));
        long affordable = Math.max((allowance.limit() - slotBytes()) / pageBytes, 0);
        pages.stream()
                .filter(page -> page.bytes.length <= pageBytes + RowPage.SLACK)
                .limit(affordable)
                .forEach(spare::add);
        allowance.hold((long) spare.size() * pageBytes + slotBytes());
        pages.clear();
        heldBytes = 0;
    }

    private SortedRunMerger mergeOfPages() {
        List<RecordCursor> cursors = new ArrayList<>();
        for (RowPage page : pages) {
            cursors.add(RecordCursor.over(List.of(page)));
        }
        return new SortedRunMerger(cursors.isEmpty() ? List.of(RecordCursor.over(List.of())) : cursors);
    }

    private void finish() {
        if (ring.vacant().unsorted.count > 0) {
            submit();
        }
        collectAll();
        ring = new WorkerRing<>(Workers.of(run), slots, Slot::new);
        // What it keeps while it is read must fit without the reserve, which the next sort needs.
        allowance.setActive(false);
        if (file == null && allowance.hold(heldBytes)) {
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

    private SpillFile mergedForReading(SpillFile runs) {
        readBytes = bufferBytes();
        long perRun = bytesPerRun();
        int mostRead = fanIn();
        allowance.setActive(true);
        SpillFile merged = runs;
        while (merged.runs() > mostRead) {
            merged = merged.mergedBy(fanIn(), bufferBytes());
        }
        allowance.setActive(false);
        allowance.hold(merged.runs() * perRun);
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
