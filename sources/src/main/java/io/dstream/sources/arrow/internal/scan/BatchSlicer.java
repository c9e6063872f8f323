package io.dstream.sources.arrow.internal.scan;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.sources.arrow.internal.decode.ArrayData;
import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.arrow.internal.decode.ArrayDecoders;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import io.dstream.sources.arrow.internal.decode.TypeWidening;
import io.dstream.sources.arrow.internal.decode.ValuelessDecoders;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Walks some columns of record batches of any size, in slices that suit the heap. */
final class BatchSlicer {
    private static final int MOST_ROWS = 1 << 13;
    private static final int MOST_BYTES = 1 << 20;

    private final RecordBatches batches;
    private final MemoryBudget budget;
    private final int[] wanted;
    private final ArrayDecoder[] decoders;
    private final ArrayData[] arrays;
    private final ColumnBuffer[] buffers;
    private final long sliceBytes;
    private int sliceRows = MOST_ROWS;
    private long bytes;
    private int batchRows;
    private int from;
    private int to;

    BatchSlicer(RecordBatches batches, List<ArrayDecoder> decoders, BitSet wanted, Run run) {
        this.batches = batches;
        this.budget = MemoryBudget.of(run);
        this.wanted = wanted.stream().toArray();
        this.decoders = decoders.toArray(ArrayDecoder[]::new);
        this.arrays = new ArrayData[decoders.size()];
        this.buffers = new ColumnBuffer[decoders.size()];
        this.sliceBytes = Math.min(budget.slot(), MOST_BYTES);
        for (int position : this.wanted) {
            if (decoders.get(position) instanceof ValuelessDecoders.Unsupported unsupported) {
                throw new DataException(unsupported.problem);
            }
        }
        renewBuffers();
    }

    private void renewBuffers() {
        Arrays.stream(wanted).forEach(position -> buffers[position] = ColumnBuffer.of(decoders[position].type));
    }

    boolean next() {
        return RecordBatches.guarded(batches.name, this::advance);
    }

    private boolean advance() throws IOException {
        if (bytes > 2L * MOST_BYTES) {
            // Buffers never shrink, so huge values in one column after another would add up.
            renewBuffers();
        }
        for (from = to; from == batchRows; from = 0) {
            if (!batches.load()) {
                return false;
            }
            batchRows = batches.rows();
            Arrays.stream(wanted).forEach(position -> arrays[position] = batches.column(position));
        }
        if (bytes < sliceBytes / 2) {
            sliceRows = Math.min(2 * sliceRows, MOST_ROWS);
        }
        for (measure(); bytes > sliceBytes && rows() > 1; measure()) {
            sliceRows = (int) Math.max(1, rows() * 0.9 * (double) sliceBytes / (double) bytes);
        }
        if (bytes > batches.largestRow) {
            throw budget.exceeded(
                    "One row of " + Messages.visible(batches.name), batches.largestRow, "Read fewer columns");
        }
        return true;
    }

    private void measure() {
        to = from + Math.min(sliceRows, batchRows - from);
        bytes = 0;
        for (int position : wanted) {
            bytes += decoders[position].bytes(arrays[position], from, to);
        }
    }

    int rows() {
        return to - from;
    }

    /** Returns a column of the current slice, valid until it is asked for again. */
    Column column(int position) {
        return RecordBatches.guarded(batches.name, () -> {
            decoders[position].decode(arrays[position], from, to, buffers[position]);
            return buffers[position].column();
        });
    }

    boolean fits(int position) {
        try {
            column(position);
            return true;
        } catch (TypeWidening.Misfit misfit) {
            return false;
        }
    }

    /** Reads a column with more widening from now on, and returns its new type. */
    Type widen(int position, TypeWidening widening) {
        decoders[position] = ArrayDecoders.of(batches, batches.fields().get(position), widening);
        buffers[position] = ColumnBuffer.of(decoders[position].type);
        return decoders[position].type;
    }
}
