package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.hash.PagedLongArray;
import java.util.stream.IntStream;

/**
 * A set of keys that tells which rows are the first with theirs.
 *
 * <p>Ids, counts and dates mostly lie close together. So keys that differ only in the lowest six bits of such a column form a
 * <i>block</i>, which has one entry in the table and a bit for each key. With no such column, each key is a block.
 */
final class KeySet {
    private static final int BLOCK_BITS = 6;
    private static final int BLOCKS_IN_CACHE = 1 << 13;

    /** Rows whose bits are fetched together. */
    private static final int STRIP = 256;

    private final KeyHashTable blocks;

    /** For each block, the keys in it that have been seen. */
    private final PagedLongArray bits = new PagedLongArray();

    private int blocksWithBits;

    private final int[] positions = new int[STRIP];

    /** See {@link PagedLongArray#prefetch}. */
    long fetched;

    /** Creates an empty set, for one of so many partitions. */
    KeySet(Run run, int partitions) {
        this.blocks = new KeyHashTable(run, partitions).deferringIndex();
    }

    /** The keys of one chunk, for one lane. */
    static final class Batch {
        final HashedKeys blocks;

        /** The column whose lowest bits are cut off, or -1. */
        private final int cut;

        private final LongColumnBuffer highBits;
        private int[] lowBits = {};

        Batch(Schema keys) {
            int last = keys.size() - 1;
            while (last >= 0 && !isLikelyDense(keys.field(last).type())) {
                last--;
            }
            this.blocks = new HashedKeys(IntStream.range(0, keys.size()).toArray());
            this.cut = last;
            this.highBits = new LongColumnBuffer(
                    last < 0 ? Type.INT64 : keys.field(last).type());
        }

        private static boolean isLikelyDense(Type type) {
            return type.isInteger() || type.kind() == Type.Kind.DATE;
        }

        private boolean hasLowBits() {
            return cut >= 0;
        }

        /** Takes a chunk that has only the key columns, and divides its rows among so many partitions. */
        void prepare(Chunk keys, int partitions) {
            Column[] columns = keys.columns();
            if (hasLowBits()) {
                columns[cut] = cutOffLowBits((LongColumn) keys.column(cut));
            }
            blocks.encode(keys.with(keys.schema(), columns)).partition(partitions);
        }

        private Column cutOffLowBits(LongColumn values) {
            long[] high = highBits.resize(values.size());
            if (lowBits.length < values.size()) {
                lowBits = new int[high.length];
            }
            for (int row = 0; row < values.size(); row++) {
                high[row] = values.raw(row) >> BLOCK_BITS;
                lowBits[row] = (int) values.raw(row) & (Long.SIZE - 1);
            }
            for (int row = 0; values.mayHaveNulls() && row < values.size(); row++) {
                lowBits[row] = values.isNull(row) ? 0 : lowBits[row];
            }
            highBits.addNullsOf(values);
            return highBits.column();
        }
    }

    /** Adds the keys between two places in a batch's list of rows, and marks those rows with 1 if they are new and else with 0. */
    void add(Batch batch, int from, int to, long[] marks) {
        int before = blocks.size();
        blocks.add(batch.blocks, from, to);
        if (batch.hasLowBits()) {
            bits.reserveAll(blocksWithBits, blocks.size(), 1);
            blocksWithBits = blocks.size();
        }
        mark(batch, from, to, before, marks);
    }

    /** Looks up the blocks of a partition's rows without adding any. */
    void findBlocks(Batch batch, int partition) {
        blocks.find(batch.blocks, partition);
    }

    /** Does what {@link #add} does, for rows whose blocks have just been {@linkplain #findBlocks found}. */
    void addToFound(Batch batch, int from, int to, long[] marks) {
        mark(batch, from, to, blocks.size(), marks);
    }

    private void mark(Batch batch, int from, int to, int blocksBefore, long[] marks) {
        if (!batch.hasLowBits()) {
            markNewBlocks(batch.blocks, from, to, blocksBefore, marks);
            return;
        }
        for (int start = from; start < to; start += STRIP) {
            int end = Math.min(start + STRIP, to);
            if (blocksBefore > BLOCKS_IN_CACHE) {
                prefetch(batch.blocks, start, end);
            }
            markNewBits(batch, start, end, marks);
        }
    }

    private void prefetch(HashedKeys keys, int from, int to) {
        for (int index = from; index < to; index++) {
            positions[index - from] = keys.numbers()[keys.rows()[index]];
        }
        fetched = bits.prefetch(positions, to - from, 1);
    }

    private void markNewBits(Batch batch, int from, int to, long[] marks) {
        int[] rows = batch.blocks.rows();
        int[] numbers = batch.blocks.numbers();
        for (int index = from; index < to; index++) {
            int row = rows[index];
            long[] page = bits.page(numbers[row]);
            int at = PagedLongArray.offset(numbers[row]);
            marks[row] = (~page[at] >>> batch.lowBits[row]) & 1;
            page[at] |= 1L << batch.lowBits[row];
        }
    }

    private static void markNewBlocks(HashedKeys keys, int from, int to, int blocksBefore, long[] marks) {
        int[] rows = keys.rows();
        int[] numbers = keys.numbers();
        for (int index = from, next = blocksBefore; index < to; index++) {
            int isNew = (next - 1 - numbers[rows[index]]) >>> 31;
            marks[rows[index]] = isNew;
            next += isNew;
        }
    }

    /** Returns the memory that it may take before the next look. */
    long bytes() {
        return blocks.bytes() + bits.bytes(blocksWithBits);
    }

    /** Removes all keys, and frees what many of them took. */
    void clear() {
        blocks.clear();
        bits.clear(blocksWithBits);
        blocksWithBits = 0;
    }
}
