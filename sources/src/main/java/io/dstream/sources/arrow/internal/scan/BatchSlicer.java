package io.dstream.sources.arrow.internal.scan;

import io.dstream.DataException;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.arrow.internal.decode.LoadedBatch;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import io.dstream.sources.arrow.internal.decode.ValuelessDecoders;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts some columns of record batches of any size into slices that suit the heap. */
final class BatchSlicer {
    private static final int MOST_ROWS = 1 << 14;
    private static final int MOST_BYTES = 2 << 20;

    /** A lane holds the stored bytes of its slice, and its columns with room to grow. */
    private static final int BYTES_PER_SLICE_BYTE = 2;

    private final RecordBatches batches;
    private final MemoryBudget budget;
    private final int[] wanted;
    private final List<ArrayDecoder> decoders;
    private final long sliceBytes;
    private int sliceRows = MOST_ROWS;
    private long bytes;
    private LoadedBatch batch = LoadedBatch.EMPTY;
    private int from;
    private int to;

    /**
     * Some rows of a batch, or none.
     *
     * @param isHuge whether it is one row that takes far more than a slice should
     */
    record Slice(LoadedBatch batch, int from, int to, boolean isHuge) {
        /** Call it for each slice in turn, when its columns have been read. */
        void release() {
            if (to == batch.rows()) {
                batch.release().run();
            }
        }
    }

    BatchSlicer(RecordBatches batches, List<ArrayDecoder> decoders, int[] wanted, Run run) {
        this.batches = batches;
        this.budget = MemoryBudget.of(run);
        this.wanted = wanted;
        this.decoders = decoders;
        this.sliceBytes = Math.min(budget.slot() / BYTES_PER_SLICE_BYTE, MOST_BYTES);
        for (int position : wanted) {
            if (decoders.get(position) instanceof ValuelessDecoders.Unsupported unsupported) {
                throw new DataException(unsupported.problem);
            }
        }
    }

    /** Tells whether all slices must be released before the next is asked for. */
    boolean mustWait() {
        return isHuge() || (to == batch.rows() && batches.mustWait());
    }

    private boolean isHuge() {
        return bytes > 2 * sliceBytes;
    }

    /** Returns null at the end. */
    @Nullable
    Slice next() {
        return RecordBatches.guarded(batches.name, this::advance) ? new Slice(batch, from, to, isHuge()) : null;
    }

    private boolean advance() throws IOException {
        if (to == batch.rows()) {
            LoadedBatch next = batches.load(wanted);
            if (next == null) {
                return false;
            }
            batch = next;
            to = 0;
        }
        from = to;
        if (bytes < sliceBytes / 2) {
            sliceRows = Math.min(2 * sliceRows, MOST_ROWS);
        }
        for (measure(); bytes > sliceBytes && to - from > 1; measure()) {
            sliceRows = (int) Math.max(1, (to - from) * 0.9 * (double) sliceBytes / (double) bytes);
        }
        if (bytes > batches.largestRow) {
            throw budget.exceeded(
                    "One row of " + Messages.visible(batches.name), batches.largestRow, "Read fewer columns");
        }
        return true;
    }

    private void measure() {
        to = from + Math.min(sliceRows, batch.rows() - from);
        bytes = 0;
        for (int index = 0; index < wanted.length && from < to; index++) {
            bytes += decoders.get(wanted[index]).bytes(batch.columns().get(index), from, to);
        }
    }
}
