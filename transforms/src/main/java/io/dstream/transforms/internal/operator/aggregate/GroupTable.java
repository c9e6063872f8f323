package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumnBuffer;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyDecoder;
import io.dstream.transforms.internal.function.aggregate.GroupMemory;
import io.dstream.transforms.internal.function.aggregate.GroupedRows;
import io.dstream.transforms.internal.function.aggregate.TotalsBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The groups of one partition, in fixed memory. Once it is full, the groups in it go on as before, and the rows of new ones are
 * spilled. All of those appeared later, and no group is split, so neither the order nor any sum changes.
 *
 * <p>One thread at a time adds rows, and any thread may be that one.
 */
final class GroupTable {
    private final GroupLayout layout;
    private final GroupMemory memory;
    private final int level;
    private final Groups groups;
    private final FirstRows firstRows = new FirstRows();

    private long heldBytes;

    /**
     * Spilled rows are added one by one, and when a table fills up depends on other threads. So it stops merging at a size
     * below which it is never full, and a sum is the same whether its rows were spilled or not.
     */
    private boolean merges = true;

    private @Nullable GroupOverflow overflow;

    /** Creates an empty table for one of so many partitions, of rows that have been spilled so many times. */
    GroupTable(GroupLayout layout, GroupMemory memory, int partitions, int level) {
        this.layout = layout;
        this.memory = memory;
        this.level = level;
        this.groups = new Groups(layout, memory, partitions);
    }

    /** Adds the rows of a partition, given the number that each row of the batch has among all. */
    void add(GroupBatch batch, int partition, RowNumbers numbers) {
        int before = groups.size();
        if (batch.isReduced() && merges) {
            GroupedRows partials = batch.mergeInto(groups, partition);
            for (int index = 0; index < partials.newGroups(); index++) {
                partials.firstRows()[index] = batch.firstRowOf(partials.firstRows()[index]);
            }
        } else {
            groups.add(batch.rows(), group(batch, partition, numbers));
        }
        noteFirstRows(before, batch.grouped.firstRows(), numbers);
        keepWithinMemory();
    }

    private GroupedRows group(GroupBatch batch, int partition, RowNumbers numbers) {
        if (layout.keys.length == 0) {
            return batch.grouped.ofOneGroup(batch.rows().size(), 0, groups.size());
        }
        HashedKeys keys = batch.keys();
        if (overflow == null) {
            return groups.group(keys, partition, batch.grouped);
        }
        groups.keys.find(keys, partition);
        int known = overflow.addAbsent(batch.rows(), keys, partition, numbers);
        return batch.grouped.ofList(keys.rows(), keys.start(partition), known, keys.numbers(), size(), size());
    }

    private void noteFirstRows(int before, int[] rows, RowNumbers numbers) {
        for (int group = before; group < size(); group++) {
            firstRows.add(numbers.of(rows[group - before]));
        }
    }

    private void keepWithinMemory() {
        long floor = memory.floor(level);
        long fixed = groups.fixedBytes() + firstRows.bytes();
        long spillable = groups.states.spillableBytes();
        boolean mayFill = fixed > floor && layout.keys.length > 0;
        merges &= !mayFill;
        boolean fits = hold(fixed + spillable);
        if (!fits && spillable > floor) {
            groups.states.spill();
            fits = hold(fixed);
        }
        if (!fits && mayFill && overflow == null) {
            overflow = new GroupOverflow(layout, memory, level);
        }
    }

    private boolean hold(long bytes) {
        long more = bytes - heldBytes;
        heldBytes = bytes;
        return memory.hold(more);
    }

    /** Returns the number of groups in memory. */
    int size() {
        return groups.size();
    }

    int bytesPerGroup() {
        return groups.states.bytesPerGroup();
    }

    /** Makes the one group that a whole stream is, even with no rows. */
    void addEmptyGroup() {
        groups.states.reserve(1);
        firstRows.add(0);
    }

    /** Hears that all rows have been added. */
    void complete() {
        if (overflow != null) {
            overflow.complete();
        }
        groups.states.complete();
    }

    /** Tells whether all results are in memory, so that any number of threads can take any of them. */
    boolean isInMemory() {
        return overflow == null && !groups.states.hasSpilled();
    }

    @Nullable
    GroupOverflow overflow() {
        return overflow;
    }

    long firstRow(int group) {
        return firstRows.get(group);
    }

    long resultBytes(int from, int to) {
        return groups.resultBytes(from, to);
    }

    /** Appends the totals of the groups from one up to another. */
    void appendTotals(int from, int to, KeyDecoder decoder, TotalsBuffer out) {
        groups.appendTotals(from, to, decoder, out);
        LongColumnBuffer numbers = (LongColumnBuffer) out.column(layout.firstRowPosition());
        for (int group = from; group < to; group++) {
            numbers.append(firstRow(group));
        }
    }

    /** Frees the groups in memory. */
    void release() {
        firstRows.clear();
        groups.clear();
        groups.states.free();
        hold(0);
    }

    /** Returns, once and for any one thread, the totals of the groups in memory, which it frees at their end. */
    Dstream held() {
        return new Totals(null);
    }

    /** Returns the same, followed by the totals of the groups that were spilled. */
    Dstream all() {
        return new Totals(overflow);
    }

    private final class Totals extends BaseDstream {
        private final @Nullable GroupOverflow spilled;
        private final KeyDecoder decoder = new KeyDecoder();
        private final TotalsBuffer buffer = new TotalsBuffer(layout.totals);
        private @Nullable Dstream later;
        private int next;

        Totals(@Nullable GroupOverflow spilled) {
            super(layout.totals);
            this.spilled = spilled;
        }

        @Override
        protected @Nullable Chunk produce() {
            if (next < size()) {
                int count = Math.min(groups.states.load(next) - next, layout.resultsAtOnce);
                while (count > 1 && resultBytes(next, next + count) > layout.resultBytes) {
                    count /= 2;
                }
                buffer.clear();
                appendTotals(next, next + count, decoder, buffer);
                next += count;
                return buffer.chunk(count);
            }
            if (later == null) {
                GroupTable.this.release();
                later = spilled == null ? null : spilled.totals();
            }
            if (later != null && later.next()) {
                return later.chunk();
            }
            if (spilled != null) {
                spilled.close();
            }
            return null;
        }

        @Override
        protected void rewind() {
            throw new IllegalStateException("Groups are given up as they are read.");
        }
    }
}
