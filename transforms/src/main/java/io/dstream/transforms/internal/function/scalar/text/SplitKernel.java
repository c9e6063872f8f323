package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;

/**
 * {@code split}. For a constant separator of one byte, it joins all rows by that byte and finds it in 64 bytes at once, so the
 * parts need no copies of their own, and no branch depends on their lengths.
 */
public final class SplitKernel implements Kernel {
    // For each stretch of 64 joined bytes: a bit for each separator, and the number of those before the stretch.
    private long[] separators = {};
    private int[] separatorsBefore = {};

    @Override
    public void run(KernelCall batch) {
        ValueVector separator = batch.argument(1);
        StringColumnBuffer parts = (StringColumnBuffer) batch.lists().elements();
        if (separator.rowMask() == 0 && separator.length(0) == 1) {
            splitAtByte(batch, separator.bytes()[separator.start(0)], parts);
            return;
        }
        for (int row = 0; row < batch.size(); row++) {
            if (batch.matters(row)) {
                split(batch, row, parts);
            }
            batch.lists().finishRow();
        }
    }

    private void splitAtByte(KernelCall batch, byte separator, StringColumnBuffer parts) {
        int[] offsets = batch.lists().resize(batch.size());
        int length = join(batch, separator, parts, offsets);
        int count = findSeparators(parts.reserve(length), length, Words.repeat(separator));
        if (count > 0) {
            parts.resize(count);
            // The first part claims all of the text, before each is given its own range.
            parts.finishRow(0, length);
            setRanges(parts);
            countPartsBefore(offsets, batch.size());
        }
    }

    /** Writes the rows that matter, each followed by the separator, notes where they end, and returns where the last does. */
    private static int join(KernelCall batch, byte separator, StringColumnBuffer parts, int[] ends) {
        ValueVector text = batch.argument(0);
        int end = 0;
        for (int row = 0; row < batch.size(); row++) {
            if (batch.isActive(row) && !text.isNull(row)) {
                int length = text.length(row);
                byte[] joined = parts.reserve((long) end + length + Long.SIZE + 1);
                Words.copy(text.bytes(), text.start(row), joined, end, length);
                joined[end + length] = separator;
                end += length + 1;
            }
            ends[row + 1] = end;
        }
        return end;
    }

    /** Returns their number. */
    private int findSeparators(byte[] joined, int length, long pattern) {
        if (separators.length <= length / Long.SIZE) {
            separators = new long[length / Long.SIZE * 5 / 4 + 1];
            separatorsBefore = new int[separators.length];
        }
        int count = 0;
        int stretch = 0;
        for (int start = 0; start < length; start += Long.SIZE, stretch++) {
            long inText = -1L >>> Math.max(start + Long.SIZE - length, 0);
            separators[stretch] = Words.matchesIn64(joined, start, pattern) & inText;
            separatorsBefore[stretch] = count;
            count += Long.bitCount(separators[stretch]);
        }
        if (length % Long.SIZE == 0) {
            separatorsBefore[stretch] = count;
        }
        return count;
    }

    private void setRanges(StringColumnBuffer parts) {
        for (int stretch = 0, part = 0, start = 0; part < parts.size(); stretch++) {
            for (long left = separators[stretch]; left != 0; left &= left - 1) {
                int end = stretch * Long.SIZE + Long.numberOfTrailingZeros(left);
                parts.set(part++, start, end);
                start = end + 1;
            }
        }
    }

    /** Replaces the position at which each row ends by the number of parts before it. */
    private void countPartsBefore(int[] ends, int rows) {
        for (int row = 1; row <= rows; row++) {
            int stretch = ends[row] / Long.SIZE;
            ends[row] = separatorsBefore[stretch] + Long.bitCount(separators[stretch] & ~(-1L << ends[row]));
        }
    }

    /** An empty separator stands between any two characters. */
    private static void split(KernelCall batch, int row, StringColumnBuffer parts) {
        ValueVector text = batch.argument(0);
        ValueVector separator = batch.argument(1);
        byte[] bytes = text.bytes();
        int end = text.end(row);
        int length = separator.length(row);
        for (int from = text.start(row); ; ) {
            int hit = length > 0
                    ? Utf8Ranges.indexOf(bytes, from, end, separator, row)
                    : Utf8Ranges.skip(bytes, from, end, 1);
            if (hit < 0 || hit == end) {
                parts.append(bytes, from, end);
                return;
            }
            parts.append(bytes, from, hit);
            from = hit + length;
        }
    }
}
