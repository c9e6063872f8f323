package io.dstream.transforms.internal.operator.join.range;

import io.dstream.Chunk;
import java.util.Arrays;
import java.util.BitSet;

/** Puts the candidates of each row in the order of the table: a few by sorting, and many by a bit for each held row. */
public final class OrderedCandidates implements Candidates {
    private static final int FEWEST_SORTED = 16;

    /** To pass over the bits of so many rows costs about as much as to sort one. */
    private static final int ROWS_PER_SORTED = 512;

    private final Candidates unordered;
    private final int[] few;
    private final BitSet many = new BitSet();

    /** The index of the next candidate among the few, or the row itself among the many. It is -1 after the last. */
    private int next;

    /** How many the few are, or 0 if there are many. */
    private int count;

    public OrderedCandidates(Candidates unordered, int heldRows) {
        this.unordered = unordered;
        this.few = new int[FEWEST_SORTED + heldRows / ROWS_PER_SORTED];
    }

    /** Returns what one may take. */
    public static long bytes(int heldRows) {
        return heldRows / 3;
    }

    @Override
    public void prepare(Chunk rows, int[] keys) {
        unordered.prepare(rows, keys);
    }

    @Override
    public void start(int row) {
        unordered.start(row);
        count = unordered.next(few, 0, few.length);
        next = count == 0 ? -1 : 0;
        if (unordered.hasNext()) {
            markAll();
        } else if (count > 1) {
            sortFew();
        }
    }

    /** A search goes backward, and tables are often in the order of their bounds, so reversing leaves little to sort. */
    private void sortFew() {
        for (int low = 0, high = count - 1; low < high; low++, high--) {
            int row = few[low];
            few[low] = few[high];
            few[high] = row;
        }
        Arrays.sort(few, 0, count);
    }

    private void markAll() {
        many.clear();
        for (; count > 0; count = unordered.next(few, 0, few.length)) {
            for (int index = 0; index < count; index++) {
                many.set(few[index]);
            }
        }
        next = many.nextSetBit(0);
    }

    @Override
    public boolean hasNext() {
        return next >= 0;
    }

    @Override
    public int next(int[] heldRows, int from, int to) {
        int at = from;
        for (; at < to && next >= 0; at++) {
            if (count > 0) {
                heldRows[at] = few[next];
                next = next + 1 < count ? next + 1 : -1;
            } else {
                heldRows[at] = next;
                next = many.nextSetBit(next + 1);
            }
        }
        return at;
    }
}
