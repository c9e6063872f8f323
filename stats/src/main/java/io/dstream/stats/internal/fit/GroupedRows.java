package io.dstream.stats.internal.fit;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.stats.internal.cache.OpenScanSource;
import io.dstream.stats.internal.design.KeyNumbers;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a table a group at a time, in the order of the groups' first rows. Those of groups that get no {@link GroupPages page} are sorted. */
final class GroupedRows {
    private static final int GROUP = 0;
    private static final int ROW = 1;
    private static final int LEADING = 2;

    private final Schema schema;
    private final int[] positions;
    private final GroupPages pages;
    private final Dstream sorted;
    private boolean isRead;

    /** Whether the sort is at its first chunk, which must wait for the pages. */
    private boolean isSortAhead;

    /** The sorted chunk at hand, and the first of its rows that no group has given. */
    private @Nullable Chunk chunk;

    private int next;

    /** Takes the positions of the keys, and those of all columns that are read. */
    GroupedRows(Dstream input, int[] keys, BitSet reads, Run run) {
        this.schema = Schema.of(input.schema().fields());
        this.positions = reads.stream().toArray();
        this.pages = new GroupPages(Numbered.schema(input.schema(), positions), run);
        this.sorted = OpenScanSource.through(
                new Numbered(input, positions, new KeyNumbers("groups", run, keys), pages),
                rows -> rows.sort("group"),
                run);
    }

    /** Returns the stream to reset or close all groups by. */
    Dstream sorted() {
        return sorted;
    }

    /** Drops the chunk at hand, when that stream is reset. */
    void forget() {
        chunk = null;
        isRead = false;
        pages.rewind();
    }

    /** Frees the pages, when that stream is closed. */
    void release() {
        pages.close();
    }

    /** Returns the next group, or null at the end. The one before must have been read to its end. */
    @Nullable
    Group nextGroup() {
        Chunk rows = unread();
        return rows == null ? null : new Group(rows);
    }

    private @Nullable Chunk unread() {
        if (chunk == null || next == chunk.size()) {
            chunk = nextChunk();
            next = 0;
        }
        return chunk;
    }

    private @Nullable Chunk nextChunk() {
        if (!isRead) {
            // The sort draws all of the input, and so fills the pages.
            isSortAhead = sorted.next();
            isRead = true;
        }
        Chunk paged = pages.next();
        if (paged != null) {
            return paged;
        }
        boolean hasRows = isSortAhead || sorted.next();
        isSortAhead = false;
        return hasRows ? sorted.chunk() : null;
    }

    /** Puts columns back in the places that they have in the input. */
    private Chunk asInput(Chunk rows) {
        Column[] columns = new Column[schema.size()];
        for (int index = 0; index < positions.length; index++) {
            columns[positions[index]] = rows.column(LEADING + index);
        }
        return Chunk.of(schema, rows.size(), columns, null);
    }

    /** The rows of one group, which can be read once. */
    final class Group extends BaseDstream {
        private final long number;
        private final Chunk firstRow;
        private LongColumn rowNumbers;
        private long given;

        private Group(Chunk rows) {
            super(schema);
            this.number = rows.column(GROUP).asLongs().raw(next);
            this.firstRow = asInput(rows.slice(next, next + 1).copy());
            this.rowNumbers = rows.column(ROW).slice(0, 0).asLongs();
        }

        Chunk firstRow() {
            return firstRow;
        }

        /** Returns the failure of a row of the current chunk, counted as in the input and not as in the group. */
        RowException located(RowException bad) {
            return bad.at(rowNumbers.raw((int) (bad.row() - given) + rowNumbers.size()));
        }

        @Override
        protected @Nullable Chunk produce() {
            Chunk rows = unread();
            if (rows == null) {
                return null;
            }
            LongColumn numbers = rows.column(GROUP).asLongs();
            int from = next;
            while (next < rows.size() && numbers.raw(next) == number) {
                next++;
            }
            if (next == from) {
                return null;
            }
            Chunk own = rows.slice(from, next);
            rowNumbers = own.column(ROW).asLongs();
            given += own.size();
            return asInput(own);
        }

        @Override
        protected void rewind() {
            throw new IllegalStateException("The rows of a group can be read only once.");
        }
    }

    /** The columns that are read, led by the numbers of each row's group and of the row. The pages take what rows they can. */
    private static final class Numbered extends Transform {
        private final int[] positions;
        private final KeyNumbers groups;
        private final LongColumnBuffer groupNumbers = new LongColumnBuffer(Type.INT64);
        private final LongColumnBuffer rowNumbers = new LongColumnBuffer(Type.INT64);
        private final GroupPages pages;
        private final Selection selected = new Selection();
        private final ChunkBuffer buffer;
        private long seen;

        Numbered(Dstream input, int[] positions, KeyNumbers groups, GroupPages pages) {
            super(input, schema(input.schema(), positions));
            this.positions = positions;
            this.groups = groups;
            this.pages = pages;
            this.buffer = new ChunkBuffer(schema());
        }

        private static Schema schema(Schema input, int[] positions) {
            List<Field> fields = new ArrayList<>(List.of(new Field("group", Type.INT64), new Field("row", Type.INT64)));
            for (int position : positions) {
                fields.add(new Field("column " + position, input.field(position).type()));
            }
            return Schema.of(fields);
        }

        @Override
        protected @Nullable Chunk produce() {
            for (Chunk rows = nextInput(); rows != null; rows = nextInput()) {
                int[] numbers = groups.number(rows);
                Chunk numbered = numbered(rows, numbers);
                selected.selectAll(rows.size());
                selected.keepIf(row -> numbers[row] < pages.capacity());
                pages.add(buffer.filter(numbered, selected), GROUP);
                if (selected.size() < rows.size()) {
                    selected.selectAll(rows.size());
                    selected.keepIf(row -> numbers[row] >= pages.capacity());
                    return buffer.filter(numbered, selected);
                }
            }
            groups.clear();
            return null;
        }

        private Chunk numbered(Chunk rows, int[] numbers) {
            long[] ofGroup = groupNumbers.resize(rows.size());
            long[] ofRow = rowNumbers.resize(rows.size());
            for (int row = 0; row < rows.size(); row++) {
                ofGroup[row] = numbers[row];
                ofRow[row] = seen++;
            }
            Column[] columns = Arrays.copyOf(
                    new Column[] {groupNumbers.column(), rowNumbers.column()}, LEADING + positions.length);
            for (int index = 0; index < positions.length; index++) {
                columns[LEADING + index] = rows.column(positions[index]);
            }
            return Chunk.of(schema(), columns);
        }

        @Override
        protected void forget() {
            groups.clear();
            pages.close();
            seen = 0;
        }
    }
}
