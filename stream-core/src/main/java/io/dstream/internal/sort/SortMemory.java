package io.dstream.internal.sort;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.spill.RowPage;
import io.dstream.internal.spill.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The sorted runs of one sort, and its memory. When the pages outgrow the reservation, they are merged into one run in a temporary
 * file. The caller's thread uses it, but any may ask for the size of pages and for a spare one.
 */
final class SortMemory {
    private static final int MIN_PAGE_BYTES = 64;

    /** A little under a power of two, since some collectors round large arrays up to one. */
    private static final int MAX_PAGE_BYTES = (1 << 22) - 256;

    /** The reservation has room for so many pages for each one that is being filled or sorted. */
    private static final int PAGES_FOR_SLOT = 8;

    /** A smaller page is not worth sorting while the next is filled. */
    private static final int SMALL_PAGE_BYTES = 1 << 15;

    /** Below this, calls to the system take longer than one more pass with fewer and larger buffers. */
    private static final int SMALL_BUFFER_BYTES = 1 << 12;

    /** A reservation has room for at least so many small pages or buffers. */
    private static final int FEWEST_IN_RESERVATION = 8;

    private static final int MAX_BUFFER_BYTES = 1 << 18;
    private static final int BUFFERS_IN_RESERVATION = 512;
    private static final int MIN_FAN_IN = 3;
    private static final int SMALL_RECORD_BYTES = 24;

    /** The part of the work that is left which a merge into another file stands for. */
    private static final double PART_OF_EXTRA_MERGE = 0.25;

    final MergeSizes sizes;

    private final Run run;
    private final MemoryReservation reservation;
    private final List<SortedRun.InMemory> pages = new ArrayList<>();
    private final Queue<RowPage> spare = new ConcurrentLinkedQueue<>();
    private List<SortedRun> spilled = new ArrayList<>();
    private @Nullable SpillFile file;

    private volatile int pageBytes;
    private volatile int slots;
    private int readBytes;
    private int longestRecord;
    private long heldBytes;

    /** Starts taking pages of records with so many columns. */
    SortMemory(int columns, Run run) {
        this.run = run;
        this.sizes = MergeSizes.of(columns, run);
        this.reservation = MemoryBudget.of(run).newReservation();
        reservation.setActive(true);
        fitPages();
    }

    int pageBytes() {
        return pageBytes;
    }

    /** Returns how many pages there is room to fill and sort at once. */
    int slots() {
        return slots;
    }

    /** Returns an empty page, which may have room already. */
    RowPage newPage() {
        RowPage page = spare.poll();
        return page == null ? new RowPage() : page;
    }

    /** Takes the next page. */
    void add(SortedRun.InMemory page) {
        pages.add(page);
        heldBytes += page.heldBytes();
        longestRecord = Math.max(longestRecord, page.longestRecord());
        if (!holdWithSpares()) {
            spill();
            if (slotBytes() > reservation.limit() / 2) {
                fitPages();
            }
            holdWithSpares();
        }
    }

    /** Gives up as many spare pages as it must, and tells whether the rest fits. */
    private boolean holdWithSpares() {
        while (!reservation.hold(heldBytes + (long) spare.size() * pageBytes + slotBytes())) {
            if (spare.poll() == null) {
                return false;
            }
        }
        return true;
    }

    /** Takes no more pages, and returns runs that are few enough to be read at once. */
    List<SortedRun> finish() {
        spare.clear();
        // What it keeps while it is read must fit without the reserve, which the next sort needs.
        reservation.setActive(false);
        readBytes = bufferBytes();
        long bytesForRun = bytesForSpilledRun();
        if (!pages.isEmpty() && !reservation.hold(heldBytes + spilled.size() * bytesForRun)) {
            spill();
            spare.clear();
        }
        int mostRead = fanIn();
        reservation.setActive(true);
        while (spilled.size() > mostRead) {
            mergeSpilled();
        }
        reservation.setActive(false);
        reservation.hold(heldBytes + spilled.size() * bytesForRun);
        List<SortedRun> all = new ArrayList<>(spilled);
        all.addAll(pages);
        return all;
    }

    /** Returns the buffer with which to read each of the finished runs. */
    int readBytes() {
        return readBytes;
    }

    void close() {
        pages.clear();
        spare.clear();
        reservation.release();
        if (file != null) {
            file.close();
        }
    }

    /** Returns the size of which so many fit in the reservation, but rather fewer of them than very small ones. */
    private int partOfReservation(int parts, int small, int most) {
        long limit = reservation.limit();
        long bytes = Math.max(limit / parts, Math.min(small, limit / FEWEST_IN_RESERVATION));
        return (int) Math.max(MIN_PAGE_BYTES, Math.min(bytes, most));
    }

    /** Sizes the pages by what the reservation is now, which shrinks as other sorts start. */
    private void fitPages() {
        int threads = run.settings().threads();
        // Sorting pages is a small part of what many threads do.
        int wanted = Math.min(threads + 1, 4 + threads / 4);
        pageBytes = partOfReservation(wanted * PAGES_FOR_SLOT, SMALL_PAGE_BYTES, MAX_PAGE_BYTES);
        slots = pageBytes > SMALL_PAGE_BYTES ? wanted : 1;
        spare.clear();
        // Claimed at once, or sorts that start together would all take large pages.
        reservation.hold(heldBytes + slotBytes());
    }

    private long slotBytes() {
        return slots * (2L * pageBytes + (long) pageBytes / SMALL_RECORD_BYTES * PageSorter.BYTES_PER_RECORD);
    }

    private int bufferBytes() {
        return partOfReservation(BUFFERS_IN_RESERVATION, SMALL_BUFFER_BYTES, MAX_BUFFER_BYTES);
    }

    /** Its next record and its next sample may both be of the longest. */
    private long bytesForSpilledRun() {
        return Math.max(bufferBytes(), 2L * longestRecord);
    }

    private int fanIn() {
        return (int) Math.max(MIN_FAN_IN, Math.min(reservation.limit() / bytesForSpilledRun(), BUFFERS_IN_RESERVATION));
    }

    private void spill() {
        if (file == null) {
            file = new SpillFile(run);
        }
        spilled.add(MergeToFile.merge(pages, file, sizes, 0, run));
        for (SortedRun.InMemory page : pages) {
            if (page.records().bytes.length == pageBytes + RowPage.SLACK) {
                page.records().clear();
                spare.add(page.records());
            }
        }
        pages.clear();
        heldBytes = 0;
    }

    /** Makes one run of as many as can be read at once, and so on, in a new file. */
    private void mergeSpilled() {
        List<SortedRun> shorter = spilled;
        int fanIn = fanIn();
        SpillFile merged = new SpillFile(run);
        SpillFile before = file;
        try (before) {
            file = merged;
            spilled = new ArrayList<>();
            DoubleConsumer progress = Progress.of(run).aside(PART_OF_EXTRA_MERGE);
            for (int from = 0; from < shorter.size(); from += fanIn) {
                List<SortedRun> some = shorter.subList(from, Math.min(from + fanIn, shorter.size()));
                spilled.add(MergeToFile.merge(some, merged, sizes, bufferBytes(), run));
                progress.accept((double) (from + some.size()) / shorter.size());
            }
        }
    }
}
