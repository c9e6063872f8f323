package io.dstream.sources.arrow.internal.scan;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.pipeline.MorselSource;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import io.dstream.sources.arrow.internal.decode.TypeWidening;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A scan of Arrow data, whose morsels are slices of its record batches. */
final class ArrowScan implements MorselSource {
    /** In each lane, the decoder, the window and the buffer of a column take about as much as so many buffers. */
    private static final int BUFFERS_PER_COLUMN = 4;

    private final ArrowTable table;
    private final ArrowColumns layout;
    private final Run run;
    private final int[] wanted;
    private @Nullable Pass pass;
    private boolean hasSeenAll;

    private record Pass(RecordBatches batches, BatchSlicer slices) {}

    ArrowScan(ArrowTable table, ArrowColumns layout, Request request) {
        this.table = table;
        this.layout = layout;
        this.run = request.run();
        this.wanted = request.columns().get(0, layout.schema().size()).stream().toArray();
        Arrays.stream(wanted)
                .filter(position -> layout.widenings().get(position) != TypeWidening.NONE)
                .forEach(position -> run.notice(layout.schema().field(position).remark()));
    }

    boolean mayYetMisfit() {
        return !hasSeenAll && Arrays.stream(wanted).anyMatch(layout.doubtful()::get);
    }

    @Override
    public Schema schema() {
        return layout.schema();
    }

    @Override
    public int lanes() {
        return MemoryBudget.of(run).ringSlots((long) BUFFERS_PER_COLUMN * wanted.length);
    }

    @Override
    public boolean isFull() {
        return pass != null && pass.slices.mustWait();
    }

    @Override
    public Reader newReader() {
        return new Lane();
    }

    private Pass pass() {
        if (pass == null) {
            table.requireUnchanged(layout);
            RecordBatches batches = table.origin.open(run);
            try {
                pass = new Pass(batches, new BatchSlicer(batches, layout.decoders(batches), wanted, run));
            } finally {
                if (pass == null) {
                    batches.close();
                }
            }
        }
        return pass;
    }

    @Override
    public void end() {
        close();
        hasSeenAll = true;
    }

    @Override
    public void rewind() {
        close();
        table.requireUnchanged(layout);
    }

    @Override
    public void close() {
        Pass open = pass;
        pass = null;
        if (open != null) {
            open.batches.close();
        }
    }

    private final class Lane implements Reader {
        private @Nullable Pass decoded;
        private @Nullable SliceDecoder decoder;
        private BatchSlicer.@Nullable Slice slice;

        @Override
        @SuppressWarnings("ReferenceEquality") // A lane outlives a pass.
        public boolean claim() {
            Pass current = pass();
            if (decoded != current) {
                decoder = new SliceDecoder(current.batches, layout.widenings(), wanted);
                decoded = current;
            }
            slice = null;
            try {
                slice = current.slices.next();
            } finally {
                if (slice == null) {
                    table.requireUnchanged(layout);
                }
            }
            return slice != null;
        }

        @Override
        public @Nullable Chunk output() {
            BatchSlicer.Slice rows = Objects.requireNonNull(slice);
            try {
                return rows.from() == rows.to() ? null : decode(rows);
            } finally {
                // A file that was written to in place explains any failure, and spoils rows that had none.
                table.requireUnchanged(layout);
            }
        }

        private Chunk decode(BatchSlicer.Slice rows) {
            Column[] columns = new Column[schema().size()];
            for (int index = 0; index < wanted.length; index++) {
                columns[wanted[index]] = Objects.requireNonNull(decoder).column(rows, index);
            }
            return Chunk.of(schema(), rows.to() - rows.from(), columns, null);
        }

        @Override
        public void finish() {
            Objects.requireNonNull(slice).release();
            if (slice.isHuge()) {
                Objects.requireNonNull(decoder).shrink();
            }
        }
    }
}
