package io.dstream.sources.arrow.internal.decode;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a dictionary, which the lanes of a pass share. They are decoded onto the heap if they fit there. Otherwise each is
 * decoded where it is used, which is much slower. All dictionaries of a pass have one lock, since they may share buffers.
 */
final class DictionaryValues {
    private static final int STRIDE = 1 << 10;

    private final RecordBatches batches;
    private final long id;
    private final ArrayDecoder values;
    private final ColumnBuffer decoded;
    private @Nullable List<ArrayData> parts;

    /** The index of the first value of each part that is known, and then the number of values. */
    private int[] starts = {0};

    private int partsKnown;

    /** A null and then the values of so many parts, unless they do not fit. */
    private @Nullable ColumnBuffer held;

    /** The held values as a {@linkplain StringColumn#dictionary dictionary} that rows keep, if they are text and few. */
    private @Nullable StringColumn coded;

    private int partsHeld;
    private long heldBytes;
    private long largestValue;

    DictionaryValues(RecordBatches batches, long id, ArrayDecoder values) {
        this.batches = batches;
        this.id = id;
        this.values = values;
        this.decoded = ColumnBuffer.of(values.type);
    }

    /** Returns the bytes of the largest value. */
    long largestValue() {
        synchronized (batches) {
            catchUp();
            return largestValue;
        }
    }

    int size() {
        synchronized (batches) {
            catchUp();
            return starts[partsKnown];
        }
    }

    /** Replaces the rows of a buffer by some values, which count from 1, since 0 picks a null. */
    void pick(int[] picks, int count, ColumnBuffer out) {
        Column all;
        StringColumn entries;
        synchronized (batches) {
            List<ArrayData> current = catchUp();
            if (held == null) {
                decodeEach(current, picks, count, out);
                return;
            }
            all = fill(held, current);
            // Steps compute on every entry, and the empty one that stands for null would be no decimal.
            if (coded == null && all.size() <= count && all instanceof StringColumn text && !values.type.isDecimal()) {
                coded = withoutNulls(text);
            }
            entries = coded;
        }
        if (entries == null) {
            out.gather(all, picks, count);
            return;
        }
        ((StringColumnBuffer) out).lookUp(entries, picks, count);
        for (int row = 0; row < count; row++) {
            if (all.isNull(picks[row])) {
                out.setNull(row);
            }
        }
    }

    /** Returns the same text with an empty entry for each null. What is appended to its array later changes none of it. */
    private static StringColumn withoutNulls(StringColumn text) {
        StringColumnBuffer entries = new StringColumnBuffer(text.type());
        entries.borrow(text.bytes(), text.size());
        for (int row = 0; row < text.size(); row++) {
            entries.set(row, text.start(row), text.isNull(row) ? text.start(row) : text.end(row));
        }
        return entries.column();
    }

    private void decodeEach(List<ArrayData> current, int[] picks, int count, ColumnBuffer out) {
        out.clear();
        for (int row = 0; row < count; row++) {
            if (picks[row] == 0) {
                out.appendNull();
            } else {
                int part = partOf(picks[row] - 1);
                int index = picks[row] - 1 - starts[part];
                append(current.get(part), index, index + 1, out);
            }
        }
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
            held = ColumnBuffer.of(values.type);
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
        coded = null;
    }

    private Column fill(ColumnBuffer dictionary, List<ArrayData> current) {
        for (; partsHeld < partsKnown; partsHeld++) {
            coded = null;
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
