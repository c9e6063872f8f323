package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Selection;
import io.dstream.ValueRange;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/**
 * Integers that lie close together, as a bit for each value of their range. A value's number is how many come before it. So it
 * is an index that never collides and mostly stays in cache, and also an exact filter.
 */
final class IntegerSet implements JoinIndex, ValueFilter.ValueSet {
    private static final int WORD_BITS = 5;

    /** With so many values of the range for each row, it takes about what a hash table would. */
    private static final int SPARSEST_RANGE = 128;

    /** A range that fits in cache is worth having for any number of rows, if it takes no more than this part of a step's share. */
    private static final int SHARE_OF_SHORT_RANGE = 64;

    /** One thread unites the bits of all parts, so more would not be faster. */
    private static final int MOST_PARTS = 8;

    private static final long SHORT_RANGE_BYTES = 1 << 20;
    private static final long LONGEST_RANGE = 1L << 34;

    private final int position;
    private final long lowest;

    /** For each 32 values, their bits and above those the count of all before. The last word is empty, for values outside. */
    private final long[] words;

    private final int size;

    /** The rows that are not null. */
    private final int values;

    IntegerSet(RowPages rows, int position, ValueRange range) {
        this.position = position;
        this.lowest = range.low();
        int length = (int) (bytes(range) / Long.BYTES);
        // Threads that set bits in one array would wait for each other's cache lines.
        long[][] ofParts = new long[Math.min(Math.min(rows.parts(), MOST_PARTS), 1 + rows.size() / length)][];
        AtomicInteger added = new AtomicInteger();
        rows.visit(ofParts.length, part -> {
            ofParts[part] = new long[length];
            return (chunk, first) -> added.addAndGet(add((LongColumn) chunk.column(position), ofParts[part]));
        });
        this.words = ofParts[0];
        for (int part = 1; part < ofParts.length; part++) {
            unite(words, ofParts[part]);
        }
        this.size = count(words);
        this.values = added.get();
    }

    /** Tells whether so many rows with keys in a range are best held in such a set. */
    static boolean suits(ValueRange range, long rows, Run run) {
        long span = range.isEmpty() ? 0 : range.high() - range.low();
        long shortRangeBytes = Math.min(SHORT_RANGE_BYTES, MemoryBudget.of(run).workspace() / SHARE_OF_SHORT_RANGE);
        return span >= 0
                && span < LONGEST_RANGE
                && (span <= SPARSEST_RANGE * rows || bytes(range) <= shortRangeBytes)
                && !Stress.DEGENERATE_HASH.isOn(run.settings());
    }

    static long bytes(ValueRange range) {
        return Long.BYTES * (range.isEmpty() ? 1 : ((range.high() - range.low()) >>> WORD_BITS) + 2);
    }

    /** Sets the bits of some keys, and returns how many were not null. */
    private int add(LongColumn keys, long[] bits) {
        int added = 0;
        for (int row = 0; row < keys.size(); row++) {
            if (!keys.isNull(row)) {
                long place = keys.raw(row) - lowest;
                bits[(int) (place >>> WORD_BITS)] |= 1L << (place & (Integer.SIZE - 1));
                added++;
            }
        }
        return added;
    }

    private static void unite(long[] bits, long[] more) {
        for (int index = 0; index < bits.length; index++) {
            bits[index] |= more[index];
        }
    }

    private static int count(long[] bits) {
        long count = 0;
        for (int index = 0; index < bits.length; index++) {
            long word = bits[index];
            bits[index] = count << Integer.SIZE | word;
            count += Long.bitCount(word);
        }
        return (int) count;
    }

    @Override
    public int size() {
        return size;
    }

    /** A difference that overflows lies far outside, since the range does not. */
    private long wordAt(long place) {
        long beyond = (place >>> WORD_BITS) - (words.length - 1);
        return words[(int) (beyond & beyond >> 63) + words.length - 1];
    }

    private void find(LongColumn keys, int[] numbers) {
        for (int row = 0; row < keys.size(); row++) {
            long place = keys.raw(row) - lowest;
            long word = wordAt(place);
            int upToKey = (int) word << ~(int) place;
            numbers[row] = ((int) (word >>> Integer.SIZE) + Integer.bitCount(upToKey) - 1) | ~upToKey >> 31;
        }
        JoinIndex.dropNulls(keys, numbers);
    }

    @Override
    public int numberedRows() {
        return values;
    }

    @Override
    public void numbersOf(Chunk rows, int first, int[] numbers) {
        find((LongColumn) rows.column(position), numbers);
    }

    @Override
    public Finder newFinder(int[] positions) {
        return new Finder() {
            private int[] numbers = {};

            @Override
            public int[] find(Chunk chunk) {
                if (numbers.length < chunk.size()) {
                    numbers = new int[chunk.size() + chunk.size() / 4];
                }
                IntegerSet.this.find((LongColumn) chunk.column(positions[0]), numbers);
                return numbers;
            }
        };
    }

    @Override
    public BiConsumer<Column, Selection> newTest() {
        return this::narrow;
    }

    private void narrow(Column column, Selection selection) {
        LongColumn keys = (LongColumn) column;
        int[] rows = selection.array();
        int kept = 0;
        for (int index = 0, count = selection.size(); index < count; index++) {
            int row = rows[index];
            long place = keys.raw(row) - lowest;
            rows[kept] = row;
            kept += (int) wordAt(place) >>> (int) place & 1;
        }
        selection.truncate(kept);
    }
}
