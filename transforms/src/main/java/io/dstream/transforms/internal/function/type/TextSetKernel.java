package io.dstream.transforms.internal.function.type;

import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.SelectionKernel;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a text is one of some constants. A first pass looks up its length and first bytes, which is all of a short
 * text, and a second looks the rest of those that are left up in a hash table.
 */
final class TextSetKernel implements SelectionKernel {
    /** So many bytes fit in a long beside the length. */
    private static final int SHORT = Long.BYTES - 1;

    private final ConstantKeySet heads;
    private final @Nullable Entry[] buckets;
    private final boolean areAllShort;

    private record Entry(ValueVector text, @Nullable Entry next) {}

    TextSetKernel(List<ValueVector> constants) {
        long[] keys = new long[constants.size()];
        buckets = new Entry[Integer.highestOneBit(2 * keys.length - 1)];
        int longest = 0;
        for (int index = 0; index < keys.length; index++) {
            ValueVector text = constants.get(index);
            keys[index] = head(text, 0);
            int bucket = bucketOf(text, 0);
            buckets[bucket] = new Entry(text, buckets[bucket]);
            longest = Math.max(longest, text.length(0));
        }
        heads = ConstantKeySet.of(keys);
        areAllShort = longest <= SHORT;
    }

    @Override
    public long test(ValueVector[] arguments, int[] rows, int from, int to) {
        long passed = haveHeads(arguments[0], rows, from, to);
        for (long unsure = areAllShort ? 0 : passed; unsure != 0; unsure &= unsure - 1) {
            int row = rows[from + Long.numberOfTrailingZeros(unsure)];
            passed ^= isListed(arguments[0], row) ? 0 : Long.lowestOneBit(unsure);
        }
        return passed;
    }

    private long haveHeads(ValueVector text, int[] rows, int from, int to) {
        long passed = 0;
        for (int index = from; index < to; index++) {
            passed |= (long) heads.count(head(text, rows[index])) << (index - from);
        }
        return passed;
    }

    private static long head(ValueVector text, int row) {
        int length = text.length(row);
        return Words.readFirst(text.bytes(), text.start(row), length) << Byte.SIZE | Math.min(length, 0xFF);
    }

    private boolean isListed(ValueVector text, int row) {
        for (Entry entry = buckets[bucketOf(text, row)]; entry != null; entry = entry.next) {
            if (entry.text.length(0) == text.length(row)
                    && Utf8Ranges.occursAt(text.bytes(), text.start(row), entry.text, 0)) {
                return true;
            }
        }
        return false;
    }

    private int bucketOf(ValueVector text, int row) {
        long hash = 0;
        int end = text.end(row);
        for (int position = text.start(row); position < end && buckets.length > 1; position += Long.BYTES) {
            hash = ConstantKeySet.mix(hash + Words.readFirst(text.bytes(), position, end - position));
        }
        return (int) (hash >>> Integer.SIZE) & (buckets.length - 1);
    }
}
