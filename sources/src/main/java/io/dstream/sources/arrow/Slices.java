package io.dstream.sources.arrow;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Walks record batches of any size in slices that suit the heap. */
final class Slices {
    private static final int MOST_ROWS = 1 << 13;
    private static final int MOST_BYTES = 1 << 20;

    private final Batches batches;
    private final VectorSchemaRoot root;
    private final Decoder[] decoders;
    private final ColumnBuffer[] buffers;
    private final long sliceBytes;
    private int sliceRows;
    private int batchRows;
    private int from;
    private int to;

    Slices(Batches batches, List<Decoder> decoders, Run run) {
        this.batches = batches;
        this.root = batches.root();
        this.decoders = decoders.toArray(Decoder[]::new);
        this.buffers =
                decoders.stream().map(decoder -> ColumnBuffer.of(decoder.type)).toArray(ColumnBuffer[]::new);
        this.sliceBytes = Math.min(run.budget().slot(), MOST_BYTES);
    }

    boolean next() {
        from = to;
        while (from == batchRows) {
            if (!batches.next()) {
                return false;
            }
            from = 0;
            batchRows = decoders.length == 0
                    ? root.getRowCount()
                    : root.getVector(0).getValueCount();
            long rowBytes = Batches.guarded(batches.name, this::batchBytes) / Math.max(batchRows, 1)
                    + (long) Long.BYTES * decoders.length;
            sliceRows = (int) Math.max(1, Math.min(sliceBytes / Math.max(rowBytes, 1), MOST_ROWS));
        }
        to = from + Math.min(sliceRows, batchRows - from);
        return true;
    }

    private long batchBytes() {
        Decoder.require(batchRows >= 0, "a batch has a negative length");
        long bytes = 0;
        for (FieldVector vector : root.getFieldVectors()) {
            Decoder.require(vector.getValueCount() == batchRows, "the columns of a batch differ in length");
            bytes += vector.getBufferSize();
        }
        return bytes;
    }

    int rows() {
        return to - from;
    }

    /** Returns a column of the current slice, valid until it is asked for again. */
    Column column(int position) {
        return Batches.guarded(batches.name, () -> {
            decoders[position].decode(root.getVector(position), from, to, buffers[position]);
            return buffers[position].column();
        });
    }

    boolean fits(int position) {
        try {
            column(position);
            return true;
        } catch (Leeway.Misfit misfit) {
            return false;
        }
    }

    /** Reads a column with more leeway from now on, and returns its new type. */
    Type widen(int position, Leeway leeway) {
        decoders[position] = Decoders.of(batches, position, leeway);
        buffers[position] = ColumnBuffer.of(decoders[position].type);
        return decoders[position].type;
    }
}
