package io.dstream.stats.internal.fit;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.spill.RowLayout;
import io.dstream.internal.spill.RowPage;
import io.dstream.internal.spill.RowPageDecoder;
import io.dstream.internal.spill.RowPageWriter;
import io.dstream.internal.spill.TempFile;
import io.dstream.internal.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * An external counting sort of rows by the numbers of their groups. It is stable, and compares no rows, which makes it much
 * cheaper than the general sort. A sorted run has a <i>section</i> for each of its groups: a word with the group and a length, and
 * then its records. Reading merges whole sections.
 */
final class GroupSorter implements AutoCloseable {
    /** Larger runs fall out of the processor's cache as they are sorted. */
    private static final int LARGEST_RUN = 1 << 22;

    private static final int LARGEST_WINDOW = 1 << 16;
    private static final int SMALLEST_WINDOW = 64;

    private final Run run;
    private final MemoryReservation memory;
    private final int runBytes;
    private final int batchBytes;
    private final RowPageWriter writer;
    private final RowPageDecoder decoder;

    // The run that is being filled: its records, the group of each, and the bytes of each group.
    private RowPage unsorted = new RowPage();
    private int[] groupOfRecord = {};
    private int records;
    private final BitSet groups = new BitSet();
    private int[] bytesOfGroup = {};

    /** The latest run. The last one stays here, so that a small table needs no file. */
    private RowPage sorted = new RowPage();

    private @Nullable TempFile file;
    private final List<Long> endsOfRuns = new ArrayList<>();

    // The reading: the runs that have sections left, and the records at hand, of which the first bytes were given.
    private final PriorityQueue<RunCursor> cursors = new PriorityQueue<>();
    private final RowPage batch = new RowPage();
    private int given;
    private int[] starts = {};

    GroupSorter(RowLayout layout, int columns, Run run) {
        MemoryBudget budget = MemoryBudget.of(run);
        this.run = run;
        this.memory = budget.newReservation();
        this.batchBytes = budget.pageBytes(columns);
        long room = Math.min(memory.limit(), budget.workspace());
        this.runBytes = (int) Math.max(batchBytes, Math.min(room / 3, LARGEST_RUN));
        this.writer = new RowPageWriter(layout);
        this.decoder = new RowPageDecoder(layout);
        run.atEnd(this::close);
    }

    /** Adds rows, given the group of each and the number of groups so far. */
    void add(Chunk rows, int[] numbers, int groupCount) {
        if (bytesOfGroup.length < groupCount) {
            bytesOfGroup = Arrays.copyOf(bytesOfGroup, groupCount + groupCount / 2);
        }
        for (int row = 0; row < rows.size(); ) {
            int start = unsorted.used;
            int count = writer.write(rows, row, unsorted, runBytes);
            if (count == 0) {
                sortRun();
                spillRun();
            } else {
                countRecords(start, numbers, row, count);
                row += count;
            }
        }
        long pages = unsorted.bytes.length + (long) Math.max(unsorted.bytes.length, sorted.bytes.length);
        memory.hold(pages + (long) Integer.BYTES * (groupOfRecord.length + bytesOfGroup.length));
    }

    private void countRecords(int start, int[] numbers, int from, int count) {
        if (groupOfRecord.length < records + count) {
            groupOfRecord = Arrays.copyOf(groupOfRecord, 2 * records + count);
        }
        System.arraycopy(numbers, from, groupOfRecord, records, count);
        records += count;
        for (int row = from, at = start; row < from + count; row++) {
            int length = RowPage.length(unsorted.bytes, at);
            if (bytesOfGroup[numbers[row]] == 0) {
                groups.set(numbers[row]);
            }
            bytesOfGroup[numbers[row]] += length;
            at += length;
        }
    }

    private void sortRun() {
        sorted.clear();
        sorted.reserve(unsorted.used + (long) Long.BYTES * groups.cardinality(), runBytes + runBytes / 8);
        // Each group's count of bytes becomes the place of its next record.
        int[] places = bytesOfGroup;
        for (int group = groups.nextSetBit(0); group >= 0; group = groups.nextSetBit(group + 1)) {
            int length = bytesOfGroup[group];
            Words.write(sorted.bytes, sorted.used, (long) group << Integer.SIZE | length);
            places[group] = sorted.used + Long.BYTES;
            sorted.used = places[group] + length;
        }
        scatter(unsorted.bytes, sorted.bytes, places);
        groups.stream().forEach(group -> bytesOfGroup[group] = 0);
        groups.clear();
        unsorted.clear();
        records = 0;
    }

    private void scatter(byte[] from, byte[] to, int[] places) {
        for (int record = 0, at = 0; record < records; record++) {
            int length = RowPage.length(from, at);
            System.arraycopy(from, at, to, places[groupOfRecord[record]], length);
            places[groupOfRecord[record]] += length;
            at += length;
        }
    }

    private void spillRun() {
        if (file == null) {
            file = new TempFile("spill", run.settings().tempDir());
        }
        file.append(sorted.bytes, 0, sorted.used);
        MemoryBudget.of(run).countSpilled(sorted.used);
        endsOfRuns.add(file.size());
    }

    /** Ends the adding. */
    void finish() {
        sortRun();
        dropUnsorted();
        rewind();
    }

    private void dropUnsorted() {
        unsorted = new RowPage();
        groupOfRecord = new int[0];
        bytesOfGroup = new int[0];
        groups.clear();
        records = 0;
    }

    /** Has the reading start from the first group. */
    void rewind() {
        cursors.clear();
        batch.clear();
        given = 0;
        int window = Math.max(SMALLEST_WINDOW, Math.min(runBytes / (endsOfRuns.size() + 1), LARGEST_WINDOW));
        memory.hold(sorted.bytes.length + (long) window * endsOfRuns.size());
        long start = 0;
        for (long end : endsOfRuns) {
            enqueue(new RunCursor(new byte[window], 0, start, end));
            start = end;
        }
        enqueue(new RunCursor(sorted.bytes, sorted.used, start + 1, start + 1));
    }

    private void enqueue(RunCursor cursor) {
        if (cursor.nextSection()) {
            cursors.add(cursor);
        }
    }

    /** Returns the next rows of a group, or null if it has no more. The groups before it must have been read. */
    @Nullable
    Chunk next(int group) {
        RunContext.of(run).checkpoint();
        batch.used -= given;
        System.arraycopy(batch.bytes, given, batch.bytes, 0, batch.used);
        while (!cursors.isEmpty()
                && cursors.element().group == group
                && (batch.used < batchBytes || !RowPage.isWhole(batch.bytes, 0, batch.used))) {
            RunCursor cursor = cursors.element();
            int count = Math.min(cursor.sectionLeft, batch.used < batchBytes ? batchBytes - batch.used : batch.used);
            batch.reserve(count, batchBytes);
            cursor.read(batch.bytes, batch.used, count);
            batch.used += count;
            cursor.sectionLeft -= count;
            if (cursor.sectionLeft == 0) {
                enqueue(cursors.remove());
            }
        }
        int rows = findRecords();
        return rows == 0 ? null : decoder.decode(batch.bytes, starts, 0, rows);
    }

    private int findRecords() {
        int rows = 0;
        for (given = 0; RowPage.isWhole(batch.bytes, given, batch.used); given += RowPage.length(batch.bytes, given)) {
            if (rows == starts.length) {
                starts = Arrays.copyOf(starts, 2 * rows + 1);
            }
            starts[rows++] = given;
        }
        return rows;
    }

    /** Drops all rows. It can then take others. */
    @Override
    public void close() {
        dropUnsorted();
        sorted = new RowPage();
        endsOfRuns.clear();
        cursors.clear();
        memory.release();
        if (file != null) {
            file.close();
            file = null;
        }
    }

    /** Reads a sorted run through a window. Cursors are ordered by the groups of their sections, and then as their runs are. */
    private final class RunCursor implements Comparable<RunCursor> {
        private final byte[] window;
        private final byte[] header = new byte[Long.BYTES];
        private final long end;
        private long position;
        private int filled;
        private int taken;
        int group;
        int sectionLeft;

        /** Takes the bytes that the window starts with, and the range of the file that follows them. */
        RunCursor(byte[] window, int filled, long start, long end) {
            this.window = window;
            this.filled = filled;
            this.position = start;
            this.end = end;
        }

        boolean nextSection() {
            if (taken == filled && position == end) {
                return false;
            }
            read(header, 0, Long.BYTES);
            long word = Words.read(header, 0);
            group = (int) (word >>> Integer.SIZE);
            sectionLeft = (int) word;
            return true;
        }

        void read(byte[] into, int start, int length) {
            for (int done = 0; done < length; ) {
                if (taken == filled) {
                    filled = (int) Math.min(window.length, end - position);
                    Objects.requireNonNull(file).read(position, window, 0, filled);
                    position += filled;
                    taken = 0;
                }
                int count = Math.min(length - done, filled - taken);
                System.arraycopy(window, taken, into, start + done, count);
                taken += count;
                done += count;
            }
        }

        @Override
        public int compareTo(RunCursor other) {
            return group != other.group ? Integer.compare(group, other.group) : Long.compare(end, other.end);
        }
    }
}
