package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Column;
import io.dstream.Selection;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.row.RowFormat;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.BiConsumer;

/**
 * Rules out most absent values by reading one word of memory, in which each value sets four bits.
 *
 * <p>Its hash has no seed, so that every run lets the same rows pass. Keys that are made to collide only pass more often.
 */
final class BloomFilter implements ValueFilter.ValueSet {
    private static final int MOST_VALUES_IN_WORD = 6;

    /** The first so many values get several words each, which cost nothing and let far fewer other rows pass. */
    private static final int FEW_VALUES = 250;

    private static final int WORDS_OF_FEW = 4;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final AtomicLongArray words;

    BloomFilter(RowPages rows, int position) {
        int wanted = Math.max(rows.size() / MOST_VALUES_IN_WORD, Math.min(rows.size(), FEW_VALUES) * WORDS_OF_FEW);
        words = new AtomicLongArray(2 * Integer.highestOneBit(wanted + 1));
        rows.visit(rows.parts(), part -> {
            HashedKeys keys = new HashedKeys(position).unseeded();
            return (chunk, first) -> add(keys.encode(chunk));
        });
    }

    long bytes() {
        return (long) Long.BYTES * words.length();
    }

    private void add(HashedKeys keys) {
        for (int row = 0; row < keys.size(); row++) {
            int index = indexOf(keys.hash(row));
            long bits = bitsOf(keys.hash(row));
            for (long word = words.get(index); (word & bits) != bits; word = words.get(index)) {
                words.compareAndSet(index, word, word | bits);
            }
        }
    }

    private int indexOf(long hash) {
        return (int) (hash >>> Integer.SIZE) & (words.length() - 1);
    }

    private static long bitsOf(long hash) {
        long mixed = hash * MIXER;
        return 1L << (mixed >>> 58) | 1L << (mixed >>> 52) | 1L << (mixed >>> 46) | 1L << (mixed >>> 40);
    }

    @Override
    public BiConsumer<Column, Selection> newTest() {
        HashedKeys keys = new HashedKeys(0).unseeded();
        return (column, selection) -> narrow(keys.encode(RowFormat.chunkOf(column)), selection);
    }

    private void narrow(HashedKeys keys, Selection selection) {
        int[] rows = selection.array();
        int kept = 0;
        for (int index = 0, count = selection.size(); index < count; index++) {
            int row = rows[index];
            long missing = bitsOf(keys.hash(row)) & ~words.getPlain(indexOf(keys.hash(row)));
            rows[kept] = row;
            kept += (int) (~(missing | -missing) >>> 63);
        }
        selection.truncate(kept);
    }
}
