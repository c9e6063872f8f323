package io.dstream.internal.sort;

import io.dstream.internal.spill.RowPage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Lays the records of a sort into pages, in the order of the input. One thread at a time fills them, and any may sort a full one. */
final class PageFiller {
    final SortMemory memory;

    /** Guarded by itself. */
    private final Deque<Slot> idle = new ArrayDeque<>();

    private Slot filling = new Slot();
    private long bytesSoFar;

    PageFiller(SortMemory memory) {
        this.memory = memory;
    }

    /** Returns the page that takes the next records. */
    RowPage page() {
        return filling.unsorted;
    }

    /** Appends some records, and lists the pages that they fill. */
    void append(RowPage records, List<Slot> filled) {
        int pageBytes = memory.pageBytes();
        for (int from = 0; from < records.used; ) {
            RowPage page = page();
            int to = endOfFitting(records, from, pageBytes - page.used);
            if (to == from && page.used == 0) {
                to += RowPage.length(records.bytes, from);
            }
            // Only the first page grows by steps, as it may be the only one.
            page.reserve(Math.max(to - from, bytesSoFar == 0 ? 0 : pageBytes - page.used), pageBytes);
            page.append(records.bytes, from, to - from);
            if (to < records.used) {
                filled.add(turnPage());
            }
            from = to;
        }
    }

    private static int endOfFitting(RowPage records, int from, int room) {
        if (records.used - from <= room) {
            return records.used;
        }
        int end = from;
        while (RowPage.isWhole(records.bytes, end, from + room)) {
            end += RowPage.length(records.bytes, end);
        }
        return end;
    }

    /** Starts another page, and returns the one before. */
    Slot turnPage() {
        Slot full = filling;
        full.bytesBefore = bytesSoFar;
        bytesSoFar += full.unsorted.used;
        synchronized (idle) {
            filling = idle.isEmpty() ? new Slot() : idle.pop();
        }
        return full;
    }

    /** A page and the arrays that sort it, which are used again and again. */
    final class Slot {
        private final PageSorter sorter = new PageSorter();
        private final RowPage unsorted = new RowPage();
        private long bytesBefore;

        /** Returns a sorted copy of the page. The slot must not be used afterwards. */
        SortedRun.InMemory sort() {
            int pageBytes = memory.pageBytes();
            sorter.start(unsorted.bytes);
            sorter.add(0, unsorted.used);
            int longest =
                    Samples.mark(unsorted, sorter.records(), sorter.size(), bytesBefore, memory.sizes.sampleSpacing());
            sorter.sort();
            RowPage records = memory.newPage();
            RowPage samples = new RowPage();
            // Pages that are nearly full get the usual size, so that they can be used again after a spill.
            records.reserve(unsorted.used > pageBytes / 4 * 3 ? Math.max(unsorted.used, pageBytes) : unsorted.used, 0);
            sorter.copyTo(records, samples, 0);
            unsorted.clear();
            synchronized (idle) {
                if (idle.size() < memory.slots() && unsorted.bytes.length <= pageBytes + RowPage.SLACK) {
                    idle.push(this);
                }
            }
            return new SortedRun.InMemory(records, samples, longest);
        }
    }
}
