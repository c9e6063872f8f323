package io.dstream.stats.internal.fit;

import io.dstream.Chunk;
import io.dstream.LongColumn;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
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
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brings the rows of each of the first groups together with no sort, for as many groups as the budget has a page for.
 * A full page goes to a file, led by the place of its group's next one, so memory does not grow with the rows.
 */
final class GroupPages implements AutoCloseable {
    private static final int PAGE_BYTES = 1 << 13;
    private static final int LINK_BYTES = Long.BYTES;

    private final Run run;
    private final MemoryReservation memory;
    private final int capacity;
    private final int batchBytes;
    private final RowPageWriter writer;
    private final RowPageDecoder decoder;
    private final List<Chain> chains = new ArrayList<>();
    private final RowPage batch = new RowPage();
    private final byte[] spilled = new byte[PAGE_BYTES];
    private @Nullable TempFile file;
    private long allotted;

    // The reading: its group, that one's next page, and the bytes of the batch that were given.
    private int group;
    private long place;
    private int given;
    private int[] records = {};

    /** The records of a group, end to end, cut into pages wherever those are full. */
    private final class Chain {
        final byte[] page = new byte[PAGE_BYTES];
        final long first = allot();
        long last = first;
        int used = LINK_BYTES;

        void append(byte[] bytes, int from, int to) {
            for (int at = from; at < to; ) {
                int count = Math.min(to - at, PAGE_BYTES - used);
                System.arraycopy(bytes, at, page, used, count);
                at += count;
                used += count;
                if (used == PAGE_BYTES) {
                    spill();
                }
            }
        }

        private void spill() {
            if (file == null) {
                file = new TempFile("spill", run.settings().tempDir());
            }
            long next = allot();
            Words.write(page, 0, next);
            file.write(last, page, 0, PAGE_BYTES);
            MemoryBudget.of(run).countSpilled(PAGE_BYTES);
            last = next;
            used = LINK_BYTES;
        }
    }

    GroupPages(Schema schema, Run run) {
        MemoryBudget budget = MemoryBudget.of(run);
        RowLayout layout = new RowLayout(schema, Request.allColumns(schema), List.of());
        this.run = run;
        this.memory = budget.newReservation();
        this.capacity = (int) (Math.min(memory.limit(), budget.workspace()) / PAGE_BYTES);
        this.batchBytes = budget.pageBytes(schema.size());
        this.writer = new RowPageWriter(layout);
        this.decoder = new RowPageDecoder(layout);
        run.atEnd(this::close);
    }

    /** Returns how many groups it takes. */
    int capacity() {
        return capacity;
    }

    /** Adds rows, whose groups a column numbers in the order of their first rows. */
    void add(Chunk rows, int column) {
        LongColumn numbers = rows.column(column).asLongs();
        for (int row = 0; row < rows.size(); ) {
            batch.clear();
            int end = row + writer.write(rows, row, batch, batchBytes);
            for (int record = 0; row < end; row++) {
                int next = record + RowPage.length(batch.bytes, record);
                chain((int) numbers.raw(row)).append(batch.bytes, record, next);
                record = next;
            }
        }
        rewind();
    }

    private Chain chain(int number) {
        if (number == chains.size()) {
            chains.add(new Chain());
            memory.hold((long) PAGE_BYTES * chains.size());
        }
        return chains.get(number);
    }

    private long allot() {
        allotted += PAGE_BYTES;
        return allotted - PAGE_BYTES;
    }

    /** Has the reading start from the first group. */
    void rewind() {
        group = 0;
        place = 0;
        given = 0;
        batch.clear();
    }

    /** Returns the next rows in the order of their groups, or null at the end. */
    @Nullable
    Chunk next() {
        RunContext.of(run).checkpoint();
        batch.used -= given;
        System.arraycopy(batch.bytes, given, batch.bytes, 0, batch.used);
        while (group < chains.size() && (batch.used < batchBytes || !RowPage.isWhole(batch.bytes, 0, batch.used))) {
            readPage();
        }
        int rows = 0;
        for (given = 0; RowPage.isWhole(batch.bytes, given, batch.used); given += RowPage.length(batch.bytes, given)) {
            if (rows == records.length) {
                records = Arrays.copyOf(records, 2 * rows + 1);
            }
            records[rows++] = given;
        }
        return rows == 0 ? null : decoder.decode(batch.bytes, records, 0, rows);
    }

    private void readPage() {
        Chain chain = chains.get(group);
        batch.reserve(PAGE_BYTES, 2 * batch.used);
        if (place == chain.last) {
            batch.append(chain.page, LINK_BYTES, chain.used - LINK_BYTES);
            place = ++group < chains.size() ? chains.get(group).first : 0;
        } else {
            Objects.requireNonNull(file).read(place, spilled, 0, PAGE_BYTES);
            batch.append(spilled, LINK_BYTES, PAGE_BYTES - LINK_BYTES);
            place = Words.read(spilled, 0);
        }
    }

    /** Drops all rows. It can then take others. */
    @Override
    public void close() {
        chains.clear();
        memory.release();
        allotted = 0;
        rewind();
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
