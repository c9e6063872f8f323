package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.RecordColumn;
import io.dstream.StringColumn;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.scalar.HashFunction;

/**
 * Remembers keys by fingerprints of 64 bits, in a table of fixed size. It may forget a key, but takes one for another
 * only if their fingerprints are equal, and the fingerprint of a number or a time is the value itself.
 *
 * <p>Keys that count up by one, as ids often do, are kept as a range. Each later key goes to a bucket that keeps three:
 * its first, its latest and its least. So the table knows the early keys, the recent ones, and an even sample of all.
 * While keys ascend none can repeat, so they wait and enter the table many at a time, which finds it in cache.
 */
final class KeyFingerprints {
    private static final int MOST_BUCKETS = 1 << 15;
    private static final int WAYS = 3;
    private static final int SHARE_OF_MEMORY = 128;
    private static final long NULL = 0x8A5C_D789_635D_2DFFL;

    private final int buckets;
    private long[] table = {};
    private long rangeStart;
    private long rangeLength;

    private boolean haveAscended = true;
    private long latest = Long.MIN_VALUE;
    private long[] waiting = {};
    private int waitingCount;

    KeyFingerprints(long memory) {
        long affordable = memory / SHARE_OF_MEMORY / (WAYS * Long.BYTES);
        this.buckets = (int) Math.max(Long.highestOneBit(Math.min(affordable, MOST_BUCKETS)), 2);
    }

    static long of(Chunk chunk, int[] positions, int row) {
        long print = fingerprint(chunk.column(positions[0]), row);
        for (int key = 1; key < positions.length; key++) {
            print = HashFunction.mix(print) + fingerprint(chunk.column(positions[key]), row);
        }
        return print;
    }

    /** Adds a key, and tells whether it is known to have been added before. */
    boolean repeats(long print) {
        haveAscended &= print > latest;
        latest = print;
        if (table.length == 0 && (rangeLength == 0 || print == rangeStart + rangeLength)) {
            rangeStart = print - rangeLength++;
            return false;
        }
        if (haveAscended && table.length > 0) {
            addLater(print);
            return false;
        }
        addWaiting();
        return Long.compareUnsigned(print - rangeStart, rangeLength) < 0 || repeatsInTable(HashFunction.mix(print));
    }

    private void addLater(long print) {
        if (waitingCount == waiting.length) {
            addWaiting();
            waiting =
                    waiting.length < table.length ? new long[Math.min(2 * waiting.length + 1, table.length)] : waiting;
        }
        waiting[waitingCount++] = print;
    }

    private void addWaiting() {
        for (int index = 0; index < waitingCount; index++) {
            repeatsInTable(HashFunction.mix(waiting[index]));
        }
        waitingCount = 0;
    }

    private boolean repeatsInTable(long hash) {
        if (table.length == 0) {
            table = new long[buckets * WAYS];
        }
        int at = (int) (hash >>> Long.numberOfLeadingZeros(buckets - 1L)) * WAYS;
        // The bucket implies the top bit, so that can tell an entry from an empty place.
        long entry = hash | Long.MIN_VALUE;
        boolean known = table[at] == entry || table[at + 1] == entry || table[at + 2] == entry;
        table[at] = table[at] == 0 ? entry : table[at];
        table[at + 1] = entry;
        table[at + 2] = Math.min(table[at + 2], entry);
        return known;
    }

    void clear() {
        table = new long[0];
        rangeLength = 0;
        haveAscended = true;
        latest = Long.MIN_VALUE;
        waitingCount = 0;
    }

    private static long fingerprint(Column key, int row) {
        if (key.isNull(row)) {
            return NULL;
        }
        if (key instanceof LongColumn longs) {
            return longs.raw(row);
        }
        if (key instanceof DoubleColumn floats) {
            return Doubles.orderKey(floats.raw(row));
        }
        return key instanceof StringColumn text
                ? fingerprint(text.bytes(), text.start(row), text.end(row))
                : fingerprintOfParts(key, row);
    }

    private static long fingerprint(byte[] bytes, int start, int end) {
        long print = (long) end - start;
        for (int at = start; at < end; at += Long.BYTES) {
            int bitsPastEnd = Math.max(at + Long.BYTES - end, 0) * Byte.SIZE;
            print = HashFunction.mix(print) + (Words.readPadded(bytes, at) << bitsPastEnd);
        }
        return print;
    }

    private static long fingerprintOfParts(Column key, int row) {
        long print = 0;
        if (key instanceof ListColumn lists) {
            for (int element = lists.start(row); element < lists.end(row); element++) {
                print = HashFunction.mix(print) + fingerprint(lists.elements(), element);
            }
        } else {
            for (int field = 0; field < key.type().fields().size(); field++) {
                print = HashFunction.mix(print) + fingerprint(((RecordColumn) key).field(field), row);
            }
        }
        return print;
    }
}
