package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.partition.PartitionedRows;
import io.dstream.internal.partition.RowSplitter;
import io.dstream.transforms.internal.function.aggregate.GroupMemory;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The rows whose keys found no room in a table. They are spilled in parts by their hash, and each part then gets a table of its own. */
final class GroupOverflow {
    /** Of the work that is left when the input has ended. The rest is to merge the totals and pass them on. */
    private static final double PART_OF_GROUPING = 0.6;

    private final GroupLayout layout;
    private final GroupMemory memory;
    private final int level;
    private final PartitionedRows rows;
    private @Nullable Writer writer;
    private @Nullable PartitionedRows merged;

    /** Takes how many times the rows have been spilled before. */
    GroupOverflow(GroupLayout layout, GroupMemory memory, int level) {
        Schema schema = layout.numberedRows;
        this.layout = layout;
        this.memory = memory;
        this.level = level;
        this.rows = memory.own(
                new PartitionedRows(schema, Request.allColumns(schema), memory.fanOut(schema.size()), memory.run()));
    }

    /**
     * Spills the rows of a partition that a look-up has not found. It moves the others to the start of the partition's list, and
     * returns where they end.
     */
    int addAbsent(Chunk chunk, HashedKeys keys, int partition, RowNumbers numbers) {
        if (writer == null) {
            writer = new Writer();
        }
        return writer.addAbsent(chunk, keys, keys.start(partition), keys.end(partition), numbers);
    }

    /** Hears that all rows have been added. */
    void complete() {
        writer = null;
        rows.flush();
    }

    int parts() {
        return rows.partitions();
    }

    /** Groups one part, and writes its totals to a partition of a file. Threads may do so for different parts at once. */
    void writeTotals(int part, PartitionedRows file, int partition) {
        if (rows.size(part) == 0) {
            return;
        }
        GroupTable table = new GroupTable(layout, memory, 1, level + 1);
        addPart(part, table);
        table.complete();
        write(table.all(), file, partition);
    }

    private void addPart(int part, GroupTable table) {
        GroupBatch batch = new GroupBatch(layout, memory, 1).neverReduced();
        // A page is sized for its rows, whose states may be far larger.
        int atOnce = memory.groupsAtOnce(table.bytesPerGroup());
        try (Dstream spilled = rows.read(part)) {
            while (spilled.next()) {
                Chunk page = spilled.chunk();
                for (int from = 0; from < page.size(); from += atOnce) {
                    Chunk some = page.slice(from, Math.min(from + atOnce, page.size()));
                    batch.prepare(some);
                    table.add(batch, 0, new RowNumbers(0, (LongColumn) some.column(layout.rows.size())));
                }
            }
        }
    }

    static void write(Dstream totals, PartitionedRows file, int partition) {
        try (totals) {
            while (totals.next()) {
                file.add(partition, totals.chunk());
            }
        }
        file.flush(partition);
    }

    /** Returns the totals of all parts in order of first appearance, for any one thread. */
    Dstream totals() {
        PartitionedRows file = layout.newTotalsFile(parts(), memory);
        merged = file;
        for (int part = 0; part < parts(); part++) {
            writeTotals(part, file, part);
        }
        memory.close(rows);
        return file.readMerged();
    }

    void close() {
        memory.close(rows);
        if (merged != null) {
            memory.close(merged);
        }
    }

    /**
     * Groups the parts of some overflows in parallel, closes them, and returns all totals in order of first appearance. It is for
     * the caller's thread.
     *
     * @param tables complete tables, whose groups in memory go among those totals and are freed first
     */
    static Dstream merge(
            List<GroupTable> tables, List<GroupOverflow> overflows, GroupLayout layout, GroupMemory memory) {
        int parts = overflows.isEmpty() ? 0 : overflows.get(0).parts();
        PartitionedRows file = layout.newTotalsFile(tables.size() + parts * overflows.size(), memory);
        memory.forEach(tables.size(), index -> write(tables.get(index).held(), file, index));
        IntConsumer groupPart =
                index -> overflows.get(index / parts).writeTotals(index % parts, file, tables.size() + index);
        Progress.of(memory.run()).phase(PART_OF_GROUPING, () -> memory.forEach(parts * overflows.size(), groupPart));
        overflows.forEach(GroupOverflow::close);
        return file.merged();
    }

    private final class Writer {
        private final ChunkBuffer gathered = new ChunkBuffer(layout.rows);
        private final LongColumnBuffer numbered = new LongColumnBuffer(Type.INT64);
        private final RowSplitter splitter = rows.newSplitter();
        private int[] absent = {};

        int addAbsent(Chunk chunk, HashedKeys keys, int from, int to, RowNumbers numbers) {
            absent = absent.length < to - from ? new int[2 * (to - from)] : absent;
            int known = keys.removeAbsent(from, to, absent);
            if (known < to) {
                spill(chunk, keys, to - known, numbers);
            }
            return known;
        }

        private void spill(Chunk chunk, HashedKeys keys, int count, RowNumbers numbers) {
            Column[] columns =
                    Arrays.copyOf(gathered.gather(chunk, absent, count).columns(), layout.numberedRows.size());
            long[] values = numbered.resize(count);
            int[] partOfRow = absent;
            for (int index = 0; index < count; index++) {
                values[index] = numbers.of(absent[index]);
                partOfRow[index] = keys.spillHash(absent[index], level) & (parts() - 1);
            }
            columns[layout.rows.size()] = numbered.column();
            splitter.split(Chunk.of(layout.numberedRows, count, columns, null), partOfRow);
            splitter.takeAllTurns();
        }
    }
}
