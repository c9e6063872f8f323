package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.partition.PartitionedRows;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Hands on the rows of a {@link MarkDistinctOperator}, or only those with one mark. From the first undecided row on, it keeps them in
 * a file, in their order, until the input has ended and their marks are known.
 */
final class DeferredMarksOperator extends BaseOperator {
    /** No row has this mark. */
    private static final long NONE = 2;

    private final MarkDistinctOperator marker;
    private final BitSet columns;
    private final long droppedMark;
    private final Run run;
    private @Nullable PartitionedRows deferred;
    private @Nullable Dstream rest;

    private DeferredMarksOperator(
            MarkDistinctOperator marker, Schema schema, BitSet wanted, long droppedMark, Run run) {
        super(schema, 1);
        this.marker = marker;
        this.columns = ColumnNames.union(wanted, marker.markPosition);
        this.droppedMark = droppedMark;
        this.run = run;
    }

    /** Returns some columns of all rows, with their marks. */
    static Dstream marking(Dstream rows, MarkDistinctOperator marker, BitSet wanted, Run run) {
        return new DeferredMarksOperator(marker, marker.schema(), wanted, NONE, run).over(rows);
    }

    /** Returns some columns of the first row with each key, or else of all the others. */
    static Dstream filtering(Dstream rows, MarkDistinctOperator marker, boolean keepsFirst, Request request) {
        long dropped = keepsFirst ? MarkDistinctOperator.REPEAT : MarkDistinctOperator.FIRST;
        return new DeferredMarksOperator(marker, rows.schema(), request.columns(), dropped, request.run()).over(rows);
    }

    private Dstream over(Dstream rows) {
        return MorselScan.append(MorselScan.append(rows, marker, run), this, run);
    }

    @Override
    public boolean reusesLanes() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new Lane() {
            private final MarkFilter filter = new MarkFilter();
            private Chunk kept = Chunk.of(Schema.of());
            private boolean isDeferred;

            @Override
            public void prepare(Chunk rows) {
                kept = filter.apply(rows);
                isDeferred = hasUndecided(marks(kept));
            }

            @Override
            public void takeTurn(int turn) {
                if (isDeferred && deferred == null) {
                    deferred = new PartitionedRows(marker.schema(), columns, 1, run);
                }
                if (deferred != null) {
                    deferred.add(0, kept);
                    isDeferred = true;
                }
            }

            @Override
            public @Nullable Chunk output() {
                return isDeferred ? null : withOwnSchema(kept);
            }
        };
    }

    private LongColumn marks(Chunk rows) {
        return (LongColumn) rows.column(marker.markPosition);
    }

    private static boolean hasUndecided(LongColumn marks) {
        long bits = 0;
        for (int row = 0; row < marks.size(); row++) {
            bits |= marks.raw(row);
        }
        return bits < 0;
    }

    private Chunk withOwnSchema(Chunk rows) {
        return droppedMark == NONE ? rows : rows.with(schema, Arrays.copyOf(rows.columns(), schema.size()));
    }

    @Override
    public @Nullable Dstream finish() {
        if (deferred != null) {
            deferred.flush();
            rest = new Decided(marker.spilledFirstRows(), deferred.scan(0));
        }
        return rest;
    }

    @Override
    public void rewind() {
        if (rest != null) {
            rest.close();
            rest = null;
        }
        if (deferred != null) {
            deferred.close();
            deferred = null;
        }
    }

    @Override
    public void close() {
        rewind();
    }

    private final class MarkFilter {
        private @Nullable ChunkBuffer buffer;
        private int[] kept = {};

        Chunk apply(Chunk rows) {
            if (droppedMark == NONE) {
                return rows;
            }
            if (buffer == null) {
                buffer = new ChunkBuffer(marker.schema(), columns);
            }
            kept = kept.length < rows.size() ? new int[rows.size() + rows.size() / 4] : kept;
            LongColumn marks = marks(rows);
            int count = 0;
            for (int row = 0; row < rows.size(); row++) {
                kept[count] = row;
                long difference = marks.raw(row) ^ droppedMark;
                count += (int) ((difference | -difference) >>> 63);
            }
            return count == rows.size() ? rows : buffer.gather(rows, kept, count);
        }
    }

    /** The deferred rows, with their marks settled by the numbers of the first rows, which come in the same order. */
    private final class Decided extends Transform {
        private final Dstream firstRows;
        private final MarkFilter filter = new MarkFilter();
        private final LongColumnBuffer decided = new LongColumnBuffer(Type.INT64);
        private @Nullable LongColumn numbers;
        private int position;

        Decided(Dstream firstRows, Dstream rows) {
            super(rows, DeferredMarksOperator.this.schema);
            this.firstRows = firstRows;
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            LongColumn marks = marks(chunk);
            long[] values = decided.resize(chunk.size());
            for (int row = 0; row < chunk.size(); row++) {
                values[row] = marks.raw(row) >= 0 ? marks.raw(row) : decide(~marks.raw(row));
            }
            Column[] all = Arrays.copyOf(chunk.columns(), chunk.schema().size());
            all[marker.markPosition] = decided.column();
            return withOwnSchema(filter.apply(chunk.with(chunk.schema(), all)));
        }

        private long decide(long number) {
            if (numbers == null || position == numbers.size()) {
                numbers = firstRows.next() ? (LongColumn) firstRows.chunk().column(0) : null;
                position = 0;
            }
            int isFirst = numbers != null && numbers.raw(position) == number ? 1 : 0;
            position += isFirst;
            return isFirst;
        }

        @Override
        protected void release() {
            try (firstRows) {
                super.release();
            }
        }
    }
}
