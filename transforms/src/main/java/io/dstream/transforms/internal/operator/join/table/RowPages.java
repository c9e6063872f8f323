package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.MorselSource;
import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Rows in memory, by column. Different threads may append to different columns. Once frozen, any may read. */
public final class RowPages {
    /** The text of a page is one array. */
    static final long MOST_PAGE_BYTES = 3L << 29;

    static final int MORSEL_ROWS = 8192;

    private final Schema schema;

    /** The columns that are kept. The position after the last stands for the segment numbers. */
    private final int[] positions;

    private final int pageBits;
    private final ColumnPages[] columns;
    private final Run run;
    private int size;

    RowPages(Schema schema, int[] positions, int pageBits, Run run) {
        this.schema = schema;
        this.positions = positions;
        this.pageBits = pageBits;
        this.run = run;
        this.columns = new ColumnPages[positions.length];
        for (int index = 0; index < positions.length; index++) {
            Type type = positions[index] == schema.size()
                    ? Type.INT64
                    : schema.field(positions[index]).type();
            columns[index] = new ColumnPages(type, pageBits);
        }
    }

    /** Appends a copy of one of the kept columns, given by its index among them. */
    void append(int index, Chunk rows) {
        columns[index].append(positions[index] == schema.size() ? rows.segments() : rows.column(positions[index]));
    }

    /** Hears, on any thread, that the rows between two counts are on their way, and makes the next pages if they come near them. */
    void expect(long from, long to) {
        int ahead = (1 << pageBits) / 8;
        if ((from + ahead) >>> pageBits != (to + ahead) >>> pageBits) {
            for (ColumnPages column : columns) {
                column.preparePage();
            }
        }
    }

    /** Ends the appending after so many rows. Some columns get a null in the row after those. */
    void freeze(int rows, BitSet withNull) {
        size = rows;
        for (int index = 0; index < positions.length; index++) {
            columns[index].freeze(withNull.get(positions[index]));
        }
    }

    /** Gives codes to those of some frozen columns that have few texts, and returns the memory that the codes take. */
    long code(BitSet wanted) {
        long bytes = 0;
        for (int index = 0; index < positions.length && size > 0; index++) {
            bytes += wanted.get(positions[index]) ? columns[index].code(parts(), Workers.of(run)) : 0;
        }
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Returns where a slice of at most so many rows must end. */
    int sliceEnd(int from, int mostRows) {
        return Math.min(Math.min(from + mostRows, size), (from | ((1 << ColumnPages.viewBits(pageBits)) - 1)) + 1);
    }

    /** Returns a view of some rows, which end by their {@link #sliceEnd}. */
    Chunk slice(int from, int to) {
        Column[] views = new Column[schema.size()];
        LongColumn segments = null;
        for (int index = 0; index < positions.length; index++) {
            if (positions[index] == schema.size()) {
                segments = (LongColumn) columns[index].slice(from, to);
            } else {
                views[positions[index]] = columns[index].slice(from, to);
            }
        }
        return Chunk.of(schema, to - from, views, segments);
    }

    /** Returns into how many parts a job on all rows is worth dividing. */
    int parts() {
        int worthwhile = Stress.TINY_MORSELS.isOn(run.settings()) ? size / 2 : size / (8 * MORSEL_ROWS);
        return Math.max(1, Math.min(worthwhile, Workers.of(run).threads()));
    }

    /** Takes the rows of a part, a slice at a time. */
    interface Visitor {
        void visit(Chunk rows, int first);
    }

    /** Has all rows visited, in so many parts side by side. */
    void visit(int parts, IntFunction<Visitor> visitorOfPart) {
        int mostRows = MemoryBudget.of(run).chunkRows(MORSEL_ROWS);
        Workers.of(run).forEach(parts, part -> {
            Visitor visitor = visitorOfPart.apply(part);
            int end = (int) ((long) size * (part + 1) / parts);
            for (int from = (int) ((long) size * part / parts); from < end; ) {
                int to = sliceEnd(from, Math.min(mostRows, end - from));
                RunContext.of(run).checkpoint();
                visitor.visit(slice(from, to), from);
                from = to;
            }
        });
    }

    /** Returns the rows as the start of a pipeline, in which each will become about so many. */
    Dstream scan(long growth, Progress.Rows unread) {
        int rows = Stress.TINY_MORSELS.isOn(run.settings()) ? 3 : MORSEL_ROWS;
        return MorselScan.of(new Slices((int) Math.max(rows / Math.max(growth, 1), 1), unread), run);
    }

    /** Picks some columns of listed rows, for one lane. */
    public final class Gatherer {
        private final Schema flat = schema.isSegmented() ? Schema.of(schema.fields()) : schema;
        private final ColumnPages.@Nullable Gatherer[] gatherers = new ColumnPages.Gatherer[positions.length];

        Gatherer(BitSet wanted) {
            for (int index = 0; index < positions.length; index++) {
                gatherers[index] = wanted.get(positions[index]) ? columns[index].new Gatherer() : null;
            }
        }

        /** Returns the rows that the start of an array lists, without segments, valid until the next call. */
        public Chunk gather(int[] rows, int count) {
            Column[] gathered = new Column[schema.size()];
            for (int index = 0; index < positions.length; index++) {
                ColumnPages.Gatherer gatherer = gatherers[index];
                if (gatherer != null) {
                    gathered[positions[index]] = gatherer.gather(rows, count);
                }
            }
            return Chunk.of(flat, count, gathered, null);
        }

        /** Returns the bytes that those columns take in one row. */
        public long byteSize(int row) {
            long bytes = 0;
            for (int index = 0; index < positions.length; index++) {
                bytes += gatherers[index] == null ? 0 : columns[index].byteSize(row);
            }
            return bytes;
        }
    }

    private final class Slices implements MorselSource {
        private final int mostRows;
        private final Progress.Rows unread;
        private int claimed;

        Slices(int mostRows, Progress.Rows unread) {
            this.unread = unread;
            this.mostRows = mostRows;
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public int lanes() {
            return MemoryBudget.of(run).ringSlots();
        }

        @Override
        public Reader newReader() {
            return new SliceReader();
        }

        @Override
        public void rewind() {
            claimed = 0;
        }

        private final class SliceReader implements Reader {
            private int from;
            private int to;

            @Override
            public boolean claim() {
                from = claimed;
                to = sliceEnd(from, mostRows);
                claimed = to;
                unread.complete(to - from);
                return from < to;
            }

            @Override
            public Chunk output() {
                return slice(from, to);
            }
        }
    }
}
