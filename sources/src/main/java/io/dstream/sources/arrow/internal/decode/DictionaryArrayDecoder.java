package io.dstream.sources.arrow.internal.decode;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumn;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Indexes into a dictionary, as the values that they stand for. The dictionary is decoded onto the heap if it fits there.
 * Otherwise each value is decoded where it is used, which is much slower.
 */
final class DictionaryArrayDecoder extends ArrayDecoder {
    private static final int STRIDE = 1 << 10;

    private final RecordBatches batches;
    private final long id;
    private final ArrayDecoder indexes;
    private final ArrayDecoder values;
    private final ColumnBuffer indexBuffer;
    private final ColumnBuffer decoded;
    private @Nullable List<ArrayData> parts;

    /** The index of the first value of each part that is known, and then the number of values. */
    private int[] starts = {0};

    private int partsKnown;

    /** A null and then the values of so many parts, unless they do not fit. */
    private @Nullable ColumnBuffer held;

    private int partsHeld;
    private long heldBytes;
    private long largestValue;
    private int[] picks = {};

    DictionaryArrayDecoder(RecordBatches batches, long id, ArrayDecoder indexes, ArrayDecoder values) {
        super(values.type);
        this.batches = batches;
        this.id = id;
        this.indexes = indexes;
        this.values = values;
        this.indexBuffer = ColumnBuffer.of(indexes.type);
        this.decoded = ColumnBuffer.of(type);
    }

    @Override
    public boolean mayMisfit() {
        return values.mayMisfit();
    }

    @Override
    long valueBytes(ArrayData array, int from, int to) {
        catchUp();
        return (to - from) * Math.min(largestValue, Integer.MAX_VALUE);
    }

    /** Measures a new dictionary, or the deltas that have come since the last call, and returns all parts. */
    @SuppressWarnings("ReferenceEquality") // A dictionary is the same list until it is replaced.
    private List<ArrayData> catchUp() {
        List<ArrayData> current = batches.dictionary(id);
        if (current != parts) {
            drop();
            parts = current;
            partsKnown = 0;
            largestValue = 0;
            held = ColumnBuffer.of(type);
            held.appendNull();
        }
        for (; partsKnown < current.size(); partsKnown++) {
            ArrayData part = current.get(partsKnown);
            starts = starts.length > partsKnown + 1 ? starts : Arrays.copyOf(starts, 2 * starts.length);
            starts[partsKnown + 1] = Math.addExact(starts[partsKnown], part.length);
            long bytes = values.bytes(part, 0, part.length);
            largestValue = Math.max(largestValue, values.largestValue(part));
            if (held != null) {
                heldBytes += bytes;
                if (!batches.holdDictionary(bytes)) {
                    drop();
                }
            }
        }
        return current;
    }

    private void drop() {
        batches.holdDictionary(-heldBytes);
        heldBytes = 0;
        partsHeld = 0;
        held = null;
    }

    @Override
    void decodeValues(ArrayData array, int from, int to, ColumnBuffer out) {
        List<ArrayData> current = catchUp();
        indexes.decode(array, from, to, indexBuffer);
        LongColumn given = (LongColumn) indexBuffer.column();
        picks = picks.length < given.size() ? new int[given.size()] : picks;
        int size = starts[partsKnown];
        for (int row = 0; row < given.size(); row++) {
            boolean isNull = given.isNull(row);
            require(isNull || (given.raw(row) >= 0 && given.raw(row) < size), "an index is not in its dictionary");
            picks[row] = isNull ? 0 : (int) given.raw(row) + 1;
        }
        if (held != null) {
            out.gather(fill(held, current), picks, given.size());
            return;
        }
        out.clear();
        for (int row = 0; row < given.size(); row++) {
            if (picks[row] == 0) {
                out.appendNull();
            } else {
                int part = partOf(picks[row] - 1);
                int index = picks[row] - 1 - starts[part];
                append(current.get(part), index, index + 1, out);
            }
        }
    }

    private Column fill(ColumnBuffer dictionary, List<ArrayData> current) {
        for (; partsHeld < partsKnown; partsHeld++) {
            ArrayData part = current.get(partsHeld);
            for (int first = 0; first < part.length; first += STRIDE) {
                append(part, first, Math.min(first + STRIDE, part.length), dictionary);
            }
        }
        return dictionary.column();
    }

    private int partOf(int index) {
        int hit = Arrays.binarySearch(starts, 0, partsKnown, index);
        int part = hit < 0 ? -hit - 2 : hit;
        while (starts[part + 1] == index) {
            part++;
        }
        return part;
    }

    private void append(ArrayData part, int from, int to, ColumnBuffer out) {
        values.decode(part, from, to, decoded);
        out.append(decoded.column(), 0, to - from);
    }
}
