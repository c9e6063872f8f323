package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.RecordColumn;
import io.dstream.StringColumn;
import io.dstream.internal.Scratch;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.scalar.HashFunction;
import java.util.Arrays;

/**
 * The keys of one lane's rows, each once for as long as it lasts, as fingerprints of 64 bits that are listed by partition. The
 * fingerprint of a number or a time is the value itself. Neither it nor its hash has a seed, so each run tells the same.
 */
final class KeyFingerprints {
    /** Ends the list of a partition, and is greater than the index of any key. */
    static final int NONE = Integer.MAX_VALUE;

    private static final long NULL = 0x8A5C_D789_635D_2DFFL;

    int count;
    long[] prints = {};
    long[] hashes = {};

    /** How many of the first keys count up by one. */
    int consecutive;

    /** The first key of each partition. */
    final int[] first;

    /** For each key, the next of its partition. */
    int[] next = {};

    KeyFingerprints(int partitions) {
        this.first = new int[partitions];
    }

    /** Replaces the keys by those of some rows, at least one. */
    void take(Chunk chunk, int[] positions, int[] rows, int size) {
        count = size;
        prints = Scratch.atLeast(prints, count);
        hashes = Scratch.atLeast(hashes, count);
        next = Scratch.atLeast(next, count);
        Arrays.fill(hashes, 0, count, 0);
        for (int position : positions) {
            addColumn(chunk.column(position), rows);
        }
        listByPartition();
        consecutive = 1;
        while (consecutive < count && prints[consecutive] == prints[0] + consecutive) {
            consecutive++;
        }
    }

    private void addColumn(Column key, int[] rows) {
        for (int index = 0; index < count; index++) {
            prints[index] = hashes[index] + fingerprint(key, rows[index]);
            hashes[index] = HashFunction.mix(prints[index]);
        }
    }

    private void listByPartition() {
        Arrays.fill(first, NONE);
        for (int index = count - 1; index >= 0; index--) {
            int partition = share(hashes[index], first.length);
            next[index] = first[partition];
            first[partition] = index;
        }
    }

    /** Returns which of so many equal ranges a hash falls in. */
    static int share(long hash, int ranges) {
        return (int) (((hash >>> Integer.SIZE) * ranges) >>> Integer.SIZE);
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
