package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Dstream;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Held rows that can be found by their keys, by any number of threads at once. */
public final class JoinTable {
    private final HeldRows held;
    private final JoinIndex index;
    private @Nullable RowsByKey rowsByKey;

    /** For each key, or for each row under a condition, how many rows have found it. */
    private @Nullable HitCounts hits;

    public JoinTable(HeldRows held) {
        IntegerSet dense = held.denseKeys();
        this.held = held;
        this.index = dense == null ? new HashIndex(held) : dense;
        held.charge(held.pages.code(held.layout.gathered()));
        held.unread.complete(held.size());
    }

    /** Returns the number of rows, which is also that of the row of nulls, if it was given one. */
    public int size() {
        return held.size();
    }

    /** Returns the number of keys. */
    public int keys() {
        return index.size();
    }

    /** Returns a bound on the bytes of text and lists that come out of one row. */
    public long widestRow() {
        return held.summary.widestRow();
    }

    /** Adds to its reservation the bytes of something that is made of it. */
    public void charge(long bytes) {
        held.charge(bytes);
    }

    public JoinIndex.Finder newFinder(int[] positions) {
        return index.newFinder(positions);
    }

    public RowPages.Gatherer newGatherer(BitSet columns) {
        return held.pages.new Gatherer(columns);
    }

    /** Returns the rows of each key. The first call groups them, and must be on the caller's thread. */
    public RowsByKey rowsByKey() {
        if (rowsByKey == null) {
            rowsByKey = new RowsByKey(held, index);
        }
        return rowsByKey;
    }

    /** Starts to count the rows that find each of so many keys or rows, from none. */
    public void clearHits(int count) {
        held.charge(hits == null ? HitCounts.bytes(count) : 0);
        hits = new HitCounts(count);
    }

    /** Counts a hit for each of some keys but the absent ones, as long as it has fewer than are of interest. */
    public void countHits(int[] keys, int count, int enough) {
        HitCounts counts = Objects.requireNonNull(hits);
        for (int row = 0; row < count; row++) {
            if (keys[row] != JoinIndex.ABSENT && counts.get(keys[row]) < enough) {
                counts.add(keys[row]);
            }
        }
    }

    /** Returns the hits of a key, up to two, once no thread is counting. */
    public int hits(int key) {
        return key == JoinIndex.ABSENT ? 0 : Objects.requireNonNull(hits).get(key);
    }

    /** Returns the rows as the start of a pipeline. */
    public Dstream scan() {
        return held.scan(1);
    }
}
