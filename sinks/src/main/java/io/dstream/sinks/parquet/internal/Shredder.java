package io.dstream.sinks.parquet.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.ListColumn;
import io.dstream.RecordColumn;
import java.util.Arrays;

/**
 * Takes one leaf out of a batch, as levels and values. It starts with an entry for each row and goes down the leaf's route:
 * a list gives an entry to each of its elements, and an entry stops at a null or an empty list.
 */
final class Shredder {
    private static final int STOPPED = -1;

    private final ParquetSchema.Leaf leaf;
    private final ColumnBuffer dense;
    private Entries entries = new Entries();
    private Entries spare = new Entries();
    private int count;

    /** For each entry, its row in the column that the route has reached, and its levels so far. */
    private static final class Entries {
        int[] rows = {};
        int[] repetitions = {};
        int[] definitions = {};

        void makeRoom(int count) {
            if (rows.length < count) {
                rows = new int[count + count / 4];
                repetitions = new int[rows.length];
                definitions = new int[rows.length];
            }
        }
    }

    Shredder(ParquetSchema.Leaf leaf) {
        this.leaf = leaf;
        this.dense = ColumnBuffer.of(leaf.type());
    }

    /** Writes the levels, and returns the values that are not null. */
    Column shred(Chunk batch, PageBuffer page) {
        Column column = batch.column(leaf.route().get(0));
        count = batch.size();
        if (leaf.route().size() == 1 && !column.mayHaveNulls()) {
            RleEncoder.writeEqualLevels(1, count, page);
            return column;
        }
        start();
        int lists = 0;
        for (int field : leaf.route().subList(1, leaf.route().size())) {
            stopAtNulls(column);
            if (column instanceof ListColumn list) {
                enter(list, ++lists);
                column = list.elements();
            } else {
                column = ((RecordColumn) column).field(field);
            }
        }
        stopAtNulls(column);
        if (lists > 0) {
            RleEncoder.writeLevels(entries.repetitions, count, lists, page);
        }
        RleEncoder.writeLevels(entries.definitions, count, leaf.highestDefinition(), page);
        dense.gather(column, entries.rows, dropStopped());
        return dense.column();
    }

    /** Returns the number of entries in the latest batch. */
    int entries() {
        return count;
    }

    private void start() {
        entries.makeRoom(count);
        Arrays.fill(entries.repetitions, 0, count, 0);
        Arrays.fill(entries.definitions, 0, count, 0);
        for (int row = 0; row < count; row++) {
            entries.rows[row] = row;
        }
    }

    private void stopAtNulls(Column column) {
        int[] rows = entries.rows;
        for (int entry = 0; entry < count; entry++) {
            if (rows[entry] == STOPPED || column.isNull(rows[entry])) {
                rows[entry] = STOPPED;
            } else {
                entries.definitions[entry]++;
            }
        }
    }

    private void enter(ListColumn list, int depth) {
        Entries outer = entries;
        Entries inner = spare;
        inner.makeRoom(count + list.elements().size());
        int next = 0;
        for (int entry = 0; entry < count; entry++) {
            int row = outer.rows[entry];
            int length = row == STOPPED ? 0 : list.length(row);
            for (int index = 0; index < Math.max(length, 1); index++, next++) {
                inner.rows[next] = length == 0 ? STOPPED : list.start(row) + index;
                inner.repetitions[next] = index == 0 ? outer.repetitions[entry] : depth;
                inner.definitions[next] = outer.definitions[entry] + (length == 0 ? 0 : 1);
            }
        }
        count = next;
        entries = inner;
        spare = outer;
    }

    private int dropStopped() {
        int[] rows = entries.rows;
        int kept = 0;
        for (int entry = 0; entry < count; entry++) {
            int row = rows[entry];
            rows[kept] = row;
            kept += row == STOPPED ? 0 : 1;
        }
        return kept;
    }
}
