package io.dstream.sources.parquet.internal.scan;

import io.dstream.Run;
import io.dstream.internal.exec.Profile;
import io.dstream.internal.exec.Workers;
import io.dstream.sources.parquet.internal.page.HeldDataPage;
import io.dstream.sources.parquet.internal.page.HeldPage;
import io.dstream.sources.parquet.internal.page.LeafPages;
import io.dstream.sources.parquet.internal.page.ScanMemory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pages that may be in memory: those of the morsels under way, and as many after them as there is room for. Rows count through
 * the whole scan. Except where noted, the caller's thread calls it.
 *
 * <p>A page is loaded ahead only by a thread that has nothing else to do. Were all loaded as soon as they had room, none would be
 * left to work on while the caller, who alone claims morsels, is busy with a long one.
 */
final class PageWindow implements Runnable {
    /** With so much for each thread to load, none waits. */
    private static final int AHEAD_BYTES_PER_THREAD = 1 << 20;

    private final ScanMemory memory;
    private final Workers workers;
    private final Profile profile;
    private final Profile.Counter counter;
    private final Deque<Entry> upcoming = new ArrayDeque<>();
    private final List<Entry> admitted = new ArrayList<>();

    /** The columns of whose latest page no row passed the filter. Their next is loaded only if a morsel asks for it. */
    private final BitSet unneeded = new BitSet();

    private long held;
    private long limit;
    private long firstEnd = Long.MAX_VALUE;

    private static final class Entry implements Comparable<Entry> {
        final HeldPage page;
        final int column;
        final long start;
        final long end;

        Entry(HeldPage page, int column, long start, long end) {
            this.page = page;
            this.column = column;
            this.start = start;
            this.end = end;
        }

        @Override
        public int compareTo(Entry other) {
            return Long.compare(start, other.start);
        }
    }

    PageWindow(Run run, ScanMemory memory) {
        this.memory = memory;
        workers = Workers.of(run);
        profile = Profile.of(run);
        counter = profile.current().onWorkers;
    }

    /** Takes the pages of the next row group. */
    void add(RowGroupPages group) {
        List<Entry> entries = new ArrayList<>();
        long peak = 0;
        for (int column = 0; column < group.columnCount(); column++) {
            LeafPages pages = group.held(column);
            if (pages != null) {
                peak += pages.peakWeight();
                list(pages.dictionary(), column, group, entries);
                for (HeldPage page : pages.pages()) {
                    list(page, column, group, entries);
                }
            }
        }
        Collections.sort(entries);
        upcoming.addAll(entries);
        limit = peak + Math.min(memory.aheadBytes, peak + (long) workers.threads() * AHEAD_BYTES_PER_THREAD);
    }

    private void list(@Nullable HeldPage page, int column, RowGroupPages group, List<Entry> entries) {
        if (page != null && group.nextToRead(page.firstRow) < page.endRow) {
            long start = group.rowsBefore + group.nextToRead(page.firstRow);
            entries.add(new Entry(page, column, start, group.rowsBefore + page.endRow));
        }
    }

    /** Tells whether all pages that it has been given are admitted. */
    boolean isThrough() {
        return upcoming.isEmpty();
    }

    /** Tells whether a page of a row still waits for room. */
    boolean lacks(long row) {
        return !upcoming.isEmpty() && upcoming.element().start <= row;
    }

    /** Admits the pages of a row, with or without room. */
    void admitFor(long row) {
        while (lacks(row)) {
            admit();
        }
    }

    /** Admits the pages that there is room for. */
    void admitAhead() {
        while (!upcoming.isEmpty() && held + upcoming.element().page.weight <= limit) {
            Entry entry = admit();
            if (!unneeded.get(entry.column) && workers.threads() > 1) {
                memory.pagesAhead.add(entry.page);
            }
        }
    }

    /** Lets the next free thread load a page ahead, unless it has other work. Any thread may call it. */
    void offerToIdleThreads() {
        if (memory.pagesAhead.hasAny() && !workers.hasBacklog()) {
            workers.enqueue(this);
            workers.recruit();
        }
    }

    @Override
    public void run() {
        if (!workers.hasBacklog()) {
            offerToIdleThreads();
            Profile.Counter outer = profile.counter();
            profile.countIn(counter);
            memory.pagesAhead.loadNext();
            profile.countIn(outer);
        }
    }

    private Entry admit() {
        Entry entry = upcoming.remove();
        admitted.add(entry);
        held += entry.page.weight;
        firstEnd = Math.min(firstEnd, entry.end);
        return entry;
    }

    /** Frees the pages that have no row from one on. */
    void releaseBefore(long row) {
        if (firstEnd > row) {
            return;
        }
        firstEnd = Long.MAX_VALUE;
        int kept = 0;
        for (Entry entry : admitted) {
            if (entry.end > row) {
                admitted.set(kept++, entry);
                firstEnd = Math.min(firstEnd, entry.end);
            } else {
                entry.page.release();
                held -= entry.page.weight;
                if (entry.page instanceof HeldDataPage) {
                    unneeded.set(entry.column, !entry.page.wasRequired());
                }
            }
        }
        admitted.subList(kept, admitted.size()).clear();
    }

    /** Frees all pages. When this returns, no thread is loading one. */
    void clear() {
        upcoming.clear();
        releaseBefore(Long.MAX_VALUE);
    }
}
