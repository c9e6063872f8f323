package io.dstream.internal.sort;

import io.dstream.internal.spill.RowPage;
import io.dstream.internal.text.Words;

/**
 * Chooses the records whose keys will divide the merge into ranges of about equal size, and spells them as samples. A sample is a
 * record with the same key, whose two values are the length of the original and where that ends in its sorted run.
 *
 * <p>The choice depends only on where a record lies in the input. So the ranges, and with them the last bits of later sums, do not
 * depend on when the sort spills.
 */
final class Samples {
    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final int VALUE_BYTES = 2 * Long.BYTES;

    private Samples() {}

    /**
     * Marks one record in about so many bytes of a page, and any that is longer. Returns the length of the longest.
     *
     * @param records where each starts, in the order of the page
     * @param position how many bytes of the input come before the page
     */
    static int mark(RowPage page, int[] records, int count, long position, int spacing) {
        int longest = 0;
        for (int index = count - 1, end = page.used; index >= 0; end = records[index--]) {
            int length = end - records[index];
            longest = Math.max(longest, length);
            long hash = (position + end) * MIXER;
            hash = (hash ^ hash >>> Integer.SIZE) * MIXER;
            if (((hash >>> Integer.SIZE) * spacing) >>> Integer.SIZE < length) {
                RowPage.mark(page.bytes, records[index]);
            }
        }
        return longest;
    }

    /** Appends the sample of a record that ends at some position of its sorted run. */
    static void append(byte[] bytes, int record, long end, RowPage samples) {
        int values = RowPage.values(bytes, record) - record;
        int sample = samples.used;
        samples.reserve((long) values + VALUE_BYTES, Integer.MAX_VALUE / 2);
        samples.append(bytes, record, values);
        samples.used += VALUE_BYTES;
        Words.write(samples.bytes, sample, RowPage.header(values + VALUE_BYTES, RowPage.keyWords(bytes, record)));
        Words.write(samples.bytes, sample + values, RowPage.length(bytes, record));
        Words.write(samples.bytes, sample + values + Long.BYTES, end);
    }

    static long lengthOfOriginal(byte[] bytes, int sample) {
        return Words.read(bytes, RowPage.values(bytes, sample));
    }

    static long endOfOriginal(byte[] bytes, int sample) {
        return Words.read(bytes, RowPage.values(bytes, sample) + Long.BYTES);
    }
}
