package io.dstream.stats.internal.fit;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.spill.RowLayout;
import io.dstream.stats.internal.design.KeyNumbers;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a table a group at a time, in the order of the groups' first rows. It reads its input once. */
final class RowsByGroup implements AutoCloseable {
    private static final int UNREAD = -1;

    private final Dstream input;
    private final Schema schema;

    /** The columns of the input, and then the number of each row, for errors. */
    private final Schema numbered;

    private final KeyNumbers groups;
    private final GroupSorter sorter;
    private int groupCount = UNREAD;
    private int next;

    /** Takes the positions of the keys, and those of all columns that are read. */
    RowsByGroup(Dstream input, int[] keys, BitSet reads, Run run) {
        this.input = input;
        this.schema = Schema.of(input.schema().fields());
        this.numbered = ColumnNames.withOwn(schema, "row", Type.INT64);
        this.groups = new KeyNumbers("groups", run, keys);
        BitSet stored = ColumnNames.union(reads, schema.size());
        this.sorter = new GroupSorter(new RowLayout(numbered, stored, List.of()), stored.cardinality(), run);
    }

    /** Returns the next group, or null at the end. The one before must have been read to its end. */
    @Nullable
    Group nextGroup() {
        if (groupCount == UNREAD) {
            readInput();
        }
        return next == groupCount ? null : new Group(next++);
    }

    private void readInput() {
        LongColumnBuffer rowNumbers = new LongColumnBuffer(Type.INT64);
        for (long seen = 0; input.next(); seen += input.chunk().size()) {
            Chunk rows = input.chunk();
            count(rowNumbers.resize(rows.size()), seen, rows.size());
            Column[] columns = Arrays.copyOf(rows.columns(), numbered.size());
            columns[schema.size()] = rowNumbers.column();
            int[] numbers = groups.number(rows);
            sorter.add(Chunk.of(numbered, rows.size(), columns, null), numbers, groups.size());
        }
        groupCount = groups.size();
        groups.clear();
        sorter.finish();
    }

    private static void count(long[] numbers, long first, int rows) {
        for (int row = 0; row < rows; row++) {
            numbers[row] = first + row;
        }
    }

    /** Goes back to the first group, when the input is reset. */
    void rewind() {
        next = 0;
        if (groupCount == UNREAD) {
            close();
        } else {
            sorter.rewind();
        }
    }

    @Override
    public void close() {
        groups.clear();
        sorter.close();
    }

    /** The rows of one group, which can be read once. */
    final class Group extends BaseDstream {
        private final int number;
        private final Chunk firstRow;
        private Chunk rows;
        private long given;

        private Group(int number) {
            super(schema);
            this.number = number;
            this.rows = Objects.requireNonNull(sorter.next(number));
            this.firstRow = rows.slice(0, 1).copy();
        }

        Chunk firstRow() {
            return firstRow;
        }

        /** Returns the failure of a row of the current chunk, counted as in the input and not as in the group. */
        RowException located(RowException bad) {
            LongColumn rowNumbers = rows.column(schema.size()).asLongs();
            return bad.at(rowNumbers.raw((int) (bad.row() - given) + rows.size()));
        }

        @Override
        protected @Nullable Chunk produce() {
            if (given > 0) {
                Chunk more = sorter.next(number);
                if (more == null) {
                    return null;
                }
                rows = more;
            }
            given += rows.size();
            return Chunk.of(schema, rows.size(), Arrays.copyOf(rows.columns(), schema.size()), null);
        }

        @Override
        protected void rewind() {
            throw new IllegalStateException("The rows of a group can be read only once.");
        }
    }
}
