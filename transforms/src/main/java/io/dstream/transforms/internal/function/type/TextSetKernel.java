package io.dstream.transforms.internal.function.type;

import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.SelectionKernel;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a text is one of some constants. A first pass looks up a fingerprint, which for short text is the text itself,
 * and a second compares the bytes of the longer ones that are left.
 */
final class TextSetKernel implements SelectionKernel {
    /** So many bytes fit in a fingerprint beside the length. */
    private static final int SHORT = Long.BYTES - 1;

    private final int longest;
    private final ConstantKeySet fingerprints;
    private final @Nullable Entry[] byHome;

    private record Entry(ValueVector text, @Nullable Entry next) {}

    TextSetKernel(List<ValueVector> constants) {
        int most = 0;
        for (ValueVector text : constants) {
            most = Math.max(most, text.length(0));
        }
        longest = most;
        long[] keys = new long[constants.size()];
        for (int index = 0; index < keys.length; index++) {
            keys[index] = fingerprint(constants.get(index), 0);
        }
        fingerprints = ConstantKeySet.of(keys);
        byHome = new Entry[fingerprints.homeCount()];
        for (int index = 0; index < keys.length; index++) {
            int home = fingerprints.homeOf(keys[index]);
            byHome[home] = new Entry(constants.get(index), byHome[home]);
        }
    }

    @Override
    public int select(ValueVector[] arguments, int[] rows, int count) {
        int candidates = selectByFingerprint(arguments[0], rows, count);
        return longest <= SHORT ? candidates : selectByBytes(arguments[0], rows, candidates);
    }

    private int selectByFingerprint(ValueVector text, int[] rows, int count) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            rows[kept] = row;
            kept += fingerprints.count(fingerprint(text, row));
        }
        return kept;
    }

    private int selectByBytes(ValueVector text, int[] rows, int count) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            Entry entry = byHome[fingerprints.homeOf(fingerprint(text, row))];
            while (entry != null
                    && !(entry.text.length(0) == text.length(row)
                            && Utf8Ranges.occursAt(text.bytes(), text.start(row), entry.text, 0))) {
                entry = entry.next;
            }
            rows[kept] = row;
            kept += entry == null ? 0 : 1;
        }
        return kept;
    }

    /** Returns the length in the top byte, and below it the first bytes mixed with any others that a constant may have. */
    private long fingerprint(ValueVector text, int row) {
        byte[] bytes = text.bytes();
        int start = text.start(row);
        int length = text.end(row) - start;
        long key = Utf8Ranges.firstBytes(bytes, start, Math.min(length, SHORT));
        if (longest > SHORT) {
            int lastWord = start + Math.min(length, longest) - Long.BYTES;
            long rest = Words.readPadded(bytes, Math.max(lastWord, start)) & ((SHORT - length) >> 31);
            for (int position = start + SHORT; position < lastWord; position += Long.BYTES) {
                rest = Long.rotateLeft(rest * ConstantKeySet.MULTIPLIER, 29) + Words.read(bytes, position);
            }
            key ^= (rest * ConstantKeySet.MULTIPLIER) >>> Byte.SIZE;
        }
        return key | (long) Math.min(length, 0xFF) << (SHORT * Byte.SIZE);
    }
}
