package io.dstream.sources.arrow.internal.scan;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import io.dstream.sources.arrow.internal.decode.TypeWidening;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A scan of Arrow data. */
final class ArrowScan extends BaseDstream {
    private final ArrowTable table;
    private final ArrowColumns layout;
    private final Run run;
    private final BitSet wanted;
    private @Nullable RecordBatches batches;
    private @Nullable BatchSlicer slices;

    private boolean hasSeenAll;

    ArrowScan(ArrowTable table, ArrowColumns layout, Request request) {
        super(layout.schema());
        this.table = table;
        this.layout = layout;
        this.run = request.run();
        this.wanted = request.columns().get(0, schema().size());
        wanted.stream()
                .filter(position -> layout.widenings().get(position) != TypeWidening.NONE)
                .forEach(position -> run.notice(schema().field(position).remark()));
    }

    boolean mayYetMisfit() {
        return !hasSeenAll && wanted.intersects(layout.doubtful());
    }

    @Override
    protected @Nullable Chunk produce() {
        if (slices == null) {
            table.requireUnchanged(layout);
            batches = table.origin.open(run);
            slices = new BatchSlicer(batches, layout.decoders(batches), wanted, run);
        }
        try {
            if (slices.next()) {
                return chunk(slices);
            }
        } finally {
            // A file that was written to in place explains any failure, and spoils rows that had none.
            table.requireUnchanged(layout);
        }
        release();
        hasSeenAll = true;
        return null;
    }

    private Chunk chunk(BatchSlicer slice) {
        Column[] columns = new Column[schema().size()];
        wanted.stream().forEach(position -> columns[position] = slice.column(position));
        return Chunk.of(schema(), slice.rows(), columns, null);
    }

    @Override
    protected void rewind() {
        release();
        table.requireUnchanged(layout);
    }

    @Override
    protected void release() {
        slices = null;
        if (batches != null) {
            batches.close();
            batches = null;
        }
    }
}
