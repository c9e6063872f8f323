package io.dstream.sources.arrow.internal.scan;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Type;
import io.dstream.sources.arrow.internal.decode.ArrayData;
import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.arrow.internal.decode.ArrayDecoders;
import io.dstream.sources.arrow.internal.decode.LoadedBatch;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import io.dstream.sources.arrow.internal.decode.TypeWidening;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decodes the columns of one slice after another, which it counts among those that are read. One for each lane. */
final class SliceDecoder {
    private final RecordBatches batches;
    private final int[] wanted;
    private final ArrayDecoder[] decoders;
    private final ColumnBuffer[] buffers;
    private final @Nullable ArrayData[] arrays;
    private LoadedBatch forked = LoadedBatch.EMPTY;

    SliceDecoder(RecordBatches batches, List<TypeWidening> widenings, int[] wanted) {
        this.batches = batches;
        this.wanted = wanted;
        this.decoders = new ArrayDecoder[wanted.length];
        this.buffers = new ColumnBuffer[wanted.length];
        this.arrays = new ArrayData[wanted.length];
        for (int index = 0; index < wanted.length; index++) {
            widen(index, widenings.get(wanted[index]));
        }
    }

    /** Returns a column of a slice, valid until it is asked for again. */
    @SuppressWarnings("ReferenceEquality") // Batches that look alike have other buffers.
    Column column(BatchSlicer.Slice slice, int index) {
        if (slice.batch() != forked) {
            forked = slice.batch();
            for (int each = 0; each < arrays.length; each++) {
                arrays[each] = forked.columns().get(each).fork(arrays[each]);
            }
        }
        ArrayData array = Objects.requireNonNull(arrays[index]);
        return RecordBatches.guarded(batches.name, () -> {
            decoders[index].decode(array, slice.from(), slice.to(), buffers[index]);
            return buffers[index].column();
        });
    }

    /** Lets go of its memory. Buffers never shrink, so huge values in one column after another would add up. */
    void shrink() {
        Arrays.setAll(buffers, index -> ColumnBuffer.of(decoders[index].type));
        Arrays.fill(arrays, null);
        forked = LoadedBatch.EMPTY;
    }

    boolean fits(BatchSlicer.Slice slice, int index) {
        try {
            column(slice, index);
            return true;
        } catch (TypeWidening.Misfit misfit) {
            return false;
        }
    }

    /** Reads a column with some widening from now on, and returns its type. */
    Type widen(int index, TypeWidening widening) {
        decoders[index] = ArrayDecoders.of(batches, batches.fields().get(wanted[index]), widening);
        buffers[index] = ColumnBuffer.of(decoders[index].type);
        return decoders[index].type;
    }
}
