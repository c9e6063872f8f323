package io.dstream.transforms.internal.operator.segment;

import io.dstream.internal.pipeline.MorselOperator;

/**
 * Remembers the keys of one partition, in a table of fixed size. It may forget a key, but takes one for another only if their
 * fingerprints are equal.
 *
 * <p>The keys with which the stream starts are kept as a range for as long as they count up by one, as ids often do. Each later key
 * goes to a bucket that keeps three: its first, its latest and its least. So the table knows the early keys, the recent ones, and an
 * even sample of all. The partitions divide the same buckets among them, so what is forgotten does not depend on their number.
 */
final class SeenKeys {
    private static final int FEWEST_BUCKETS = MorselOperator.MAX_TURNS;
    private static final int MOST_BUCKETS = 1 << 15;
    private static final int WAYS = 3;
    private static final int SHARE_OF_MEMORY = 128;

    private final int partition;
    private final int allBuckets;
    private final int ownBuckets;
    private long[] table = {};

    // Of the keys of all partitions. Each follows them for itself, since no turn can wait for another.
    private long rangeStart;
    private long rangeLength;
    private boolean rangeHasEnded;
    private long latest;

    /** Creates one of so many partitions, a power of two. */
    SeenKeys(int partition, int partitions, long memory) {
        long affordable = memory / SHARE_OF_MEMORY / (WAYS * Long.BYTES);
        this.partition = partition;
        this.allBuckets = (int) Math.max(Long.highestOneBit(Math.min(affordable, MOST_BUCKETS)), FEWEST_BUCKETS);
        this.ownBuckets = allBuckets / partitions;
    }

    /** Adds its share of the next keys, and returns the index of the first that it knows again, or {@link KeyFingerprints#NONE}. */
    int add(KeyFingerprints keys) {
        // The first key may go on from the rows before, and is then not new.
        int from = rangeLength > 0 && keys.prints[0] == latest ? 1 : 0;
        latest = keys.prints[keys.count - 1];
        if (!rangeHasEnded) {
            from = extendRange(keys, from);
        }
        if (rangeHasEnded && table.length == 0) {
            table = new long[ownBuckets * WAYS];
        }
        for (int index = keys.first[partition]; index != KeyFingerprints.NONE; index = keys.next[index]) {
            if (index >= from && (isInRange(keys.prints[index]) || repeatsInTable(keys.hashes[index]))) {
                return index;
            }
        }
        return KeyFingerprints.NONE;
    }

    /** Takes the first new key, and returns the first that is left for the table. */
    private int extendRange(KeyFingerprints keys, int from) {
        rangeStart = rangeLength == 0 ? keys.prints[0] : rangeStart;
        int end = keys.prints[0] + from == rangeStart + rangeLength ? keys.consecutive : from;
        rangeLength += end - from;
        rangeHasEnded = end < keys.count;
        return end;
    }

    private boolean isInRange(long print) {
        return Long.compareUnsigned(print - rangeStart, rangeLength) < 0;
    }

    private boolean repeatsInTable(long hash) {
        int at = (KeyFingerprints.share(hash, allBuckets) & (ownBuckets - 1)) * WAYS;
        // The bucket implies the top bit, so that can tell an entry from an empty place.
        long entry = hash | Long.MIN_VALUE;
        boolean known = table[at] == entry || table[at + 1] == entry || table[at + 2] == entry;
        table[at] = table[at] == 0 ? entry : table[at];
        table[at + 1] = entry;
        table[at + 2] = Math.min(table[at + 2], entry);
        return known;
    }
}
