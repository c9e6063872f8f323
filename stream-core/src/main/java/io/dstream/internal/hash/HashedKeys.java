package io.dstream.internal.hash;

import io.dstream.Chunk;
import java.util.Arrays;

/**
 * The keys of one chunk with their hashes, its rows divided among partitions, and the numbers that tables give the keys. It
 * belongs to one lane, and holds all that a look-up writes, so that many threads can search one table.
 */
public final class HashedKeys {
    /** As many as a morsel can take turns. */
    public static final int MAX_PARTITIONS = 64;

    /** Rows whose memory is fetched together, few enough to be in cache when their turn comes. */
    static final int BATCH = 256;

    private static final int MAX_PARTITION_BITS = 6;
    static final long MIXER = 0x9E3779B97F4A7C15L;

    /** Unknown to whoever made the data, so that no file has keys that all collide. */
    static final long SEED = System.nanoTime() * MIXER;

    private long seed = SEED;

    KeyEncoder encoded;
    long[] hashes = {};
    int[] rows = {};
    int[] numbers = {};

    /** The hashes of the rows of one batch, and then their guesses. */
    int[] guesses = {};

    /** What to prefetch for that batch, and then its rows that are not settled. */
    int[] misses = {};

    /** See {@link PagedLongArray#prefetch}. */
    long fetched;

    private final int[] starts = new int[MAX_PARTITIONS + 1];

    /** How many of the first rows are listed in their own order. */
    private int rowsInOrder;

    /** Creates keys of the columns at some positions, as {@link SortKey} counts them. */
    public HashedKeys(int... positions) {
        this.encoded = KeyEncoder.of(positions);
    }

    /** Makes the hashes the same in every process, and returns these keys. They must then not be added to a hash table. */
    public HashedKeys unseeded() {
        seed = MIXER;
        return this;
    }

    /** Replaces the keys by those of a chunk, and returns them. They keep nothing of the chunk. */
    public HashedKeys encode(Chunk chunk) {
        return hash(encoded.encode(chunk));
    }

    /** Replaces the keys by some that are already encoded, and returns them. */
    public HashedKeys hash(KeyEncoder keys) {
        encoded = keys;
        int size = keys.size();
        if (hashes.length < size) {
            hashes = new long[size + size / 4];
            rows = new int[hashes.length];
            numbers = new int[hashes.length];
            guesses = new int[Math.min(hashes.length, BATCH)];
            misses = new int[guesses.length];
            rowsInOrder = 0;
        }
        if (keys.isOneWordEach()) {
            hashSingleWords(seed, keys.words, hashes, size);
        } else {
            hashWords(seed, keys.words, keys.starts, hashes, size);
        }
        return this;
    }

    private static void hashSingleWords(long seed, long[] words, long[] hashes, int size) {
        for (int row = 0; row < size; row++) {
            hashes[row] = hashOf(seed, words[row]);
        }
    }

    /** Returns the hash of a key of one word. */
    static long hashOf(long word) {
        return hashOf(SEED, word);
    }

    private static long hashOf(long seed, long word) {
        return withPartition(mix(seed ^ word), word);
    }

    private static void hashWords(long seed, long[] words, int[] starts, long[] hashes, int size) {
        long otherSeed = mix(seed);
        for (int row = 0; row < size; row++) {
            int at = starts[row];
            int last = starts[row + 1] - 1;
            long hash = seed;
            long folded = 0;
            for (; last - at > 1; at += 2) {
                hash = product(hash ^ words[at], otherSeed ^ words[at + 1]);
                folded = fold(folded + words[at]) + words[at + 1];
            }
            // Most keys have one word or two, in no order that a branch could foresee.
            long hasTwo = ((long) at - last) >> 63;
            hash ^= (hash ^ mix(hash ^ words[at])) & hasTwo;
            folded = fold(folded + (words[at] & hasTwo));
            hashes[row] = withPartition(mix(hash ^ words[last]), folded + words[last]);
        }
    }

    static long fold(long word) {
        return Long.rotateLeft(word * MIXER, Integer.SIZE);
    }

    /**
     * The partition has no seed, so that a key has the same one in every run. Integers that differ only in their lowest bits
     * get different ones, so a dense range is dense in each.
     */
    private static long withPartition(long hash, long word) {
        long partition = word + (((word >> MAX_PARTITION_BITS) * MIXER) >>> (Long.SIZE - MAX_PARTITION_BITS));
        return (hash & -MAX_PARTITIONS) | (partition & (MAX_PARTITIONS - 1));
    }

    private static long mix(long word) {
        return product(word, MIXER);
    }

    /** Folds the halves of the whole product together. */
    private static long product(long left, long right) {
        return left * right ^ Math.multiplyHigh(left, right);
    }

    /** Divides the rows among so many partitions, a power of two, and returns these keys. */
    public HashedKeys partition(int partitions) {
        int size = size();
        if (partitions == 1) {
            for (; rowsInOrder < size; rowsInOrder++) {
                rows[rowsInOrder] = rowsInOrder;
            }
            starts[1] = size;
        } else {
            rowsInOrder = 0;
            Arrays.fill(starts, 0);
            countRows(partitions - 1, size);
            for (int partition = 1, start = 0; partition <= partitions; partition++) {
                start += starts[partition];
                starts[partition] = start - starts[partition];
            }
            listRows(partitions - 1, size);
        }
        return this;
    }

    private void countRows(int mask, int size) {
        for (int row = 0; row < size; row++) {
            starts[((int) hashes[row] & mask) + 1]++;
        }
    }

    private void listRows(int mask, int size) {
        for (int row = 0; row < size; row++) {
            rows[starts[((int) hashes[row] & mask) + 1]++] = row;
        }
    }

    /**
     * Moves the rows that a look-up has not found out of part of {@link #rows} and into an array, and returns where the others
     * then end.
     */
    public int removeAbsent(int from, int to, int[] absent) {
        rowsInOrder = 0;
        int found = from;
        for (int index = from; index < to; index++) {
            int row = rows[index];
            absent[index - found] = row;
            rows[found] = row;
            found += ~numbers[row] >>> 31;
        }
        return found;
    }

    public int size() {
        return encoded.size();
    }

    /** Returns the keys as words. */
    public KeyEncoder encoded() {
        return encoded;
    }

    /** Returns the hash of a row, the same for equal keys throughout the process. Its lowest bits choose the partition. */
    public long hash(int row) {
        return hashes[row];
    }

    /** Returns a hash of 31 bits for dividing spilled rows. It is unrelated to the partitions and to those of other levels. */
    public int spillHash(int row, int level) {
        return (int) ((mix(hashes[row] + level * MIXER) * MIXER) >>> 33);
    }

    /** Returns the rows partition by partition, each in the order of the chunk. */
    public int[] rows() {
        return rows;
    }

    /** Returns where a partition starts in {@link #rows}. */
    public int start(int partition) {
        return starts[partition];
    }

    /** Returns where a partition ends in {@link #rows}. */
    public int end(int partition) {
        return starts[partition + 1];
    }

    /** Returns, by row of the chunk, the number that the latest look-up gave its key. */
    public int[] numbers() {
        return numbers;
    }
}
