package io.dstream.transforms.internal.operator.sort;

import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import java.util.Arrays;

/**
 * For each of some numbered keys, a heap of the best few rows so far, with the worst on top. An entry is only the first words of a
 * row's place in the order, so that all have one size. A row that those do not tell from the worst may thus be better.
 */
final class KeyHeaps {
    /** A longer heap would seldom be full. */
    static final int MAX_LIMIT = 1 << 16;

    /** The most words that the heaps may take together. */
    static final int MAX_WORDS = 1 << 28;

    private final int limit;
    private final int width;
    private final boolean keepsTies;

    /** For each key, the number of its entries and then those. */
    private long[] words = {};

    /** For each key, the first word of its worst entry, or the highest word while there is room. These turn most rows away. */
    private long[] bars = {};

    /** Creates heaps of so many entries of so many words. */
    KeyHeaps(int limit, int width, boolean keepsTies) {
        this.limit = limit;
        this.width = width;
        this.keepsTies = keepsTies;
    }

    private int stride() {
        return 1 + limit * width;
    }

    /** Returns the words that so many keys may take, with room to grow. */
    long wordsFor(int keys) {
        return 2L * keys * (stride() + 1);
    }

    void reserve(int keys) {
        int before = bars.length;
        if (before < keys) {
            bars = Arrays.copyOf(bars, Math.max(keys, 2 * before));
            words = Arrays.copyOf(words, bars.length * stride());
            Arrays.fill(bars, before, bars.length, Long.MAX_VALUE);
        }
    }

    /**
     * Lists those of some rows that clear the bar of their key, or whose key has no number, and returns how many. It has no branch
     * on a bar, so that the loads of many do not wait for each other.
     */
    int shortlist(int[] rows, int from, int to, int[] numbers, KeyEncoder order, int[] listed) {
        int count = 0;
        for (int index = from; index < to; index++) {
            int row = rows[index];
            long bar = numbers[row] == KeyHashTable.ABSENT ? Long.MAX_VALUE : bars[numbers[row]];
            long word = order.words[order.starts[row]];
            listed[count] = row;
            // Halved words cannot overflow, and let only a few more rows through.
            count += (int) (~((bar >> 1) - (word >> 1)) >>> 63);
        }
        return count;
    }

    /** Counts a row that comes after all those so far, and tells whether it may be among the best of its key. */
    boolean offer(int key, KeyEncoder order, int row) {
        int heap = key * stride();
        int size = (int) words[heap];
        if (size < limit) {
            words[heap]++;
            siftUp(heap + 1, size, order, row);
            bars[key] = size + 1 < limit ? Long.MAX_VALUE : words[heap + 1];
            return true;
        }
        int toWorst = compare(order, row, heap + 1);
        if (toWorst < 0) {
            siftDown(heap + 1, order, row);
            bars[key] = words[heap + 1];
        }
        return toWorst < 0 || (toWorst == 0 && (keepsTies || order.length(row) > width));
    }

    /** Tells whether a row that was offered may still be among the best of its key. */
    boolean mayHold(int key, KeyEncoder order, int row) {
        return compare(order, row, key * stride() + 1) <= 0;
    }

    private int compare(KeyEncoder order, int row, int entry) {
        int start = order.starts[row];
        for (int word = 0, count = Math.min(width, order.length(row)); word < count; word++) {
            if (order.words[start + word] != words[entry + word]) {
                return order.words[start + word] < words[entry + word] ? -1 : 1;
            }
        }
        return 0;
    }

    private void siftUp(int top, int size, KeyEncoder order, int row) {
        int hole = size;
        for (; hole > 0 && compare(order, row, top + (hole - 1) / 2 * width) > 0; hole = (hole - 1) / 2) {
            move(top + (hole - 1) / 2 * width, top + hole * width);
        }
        put(order, row, top + hole * width);
    }

    private void siftDown(int top, KeyEncoder order, int row) {
        int hole = 0;
        for (int child = 1; child < limit; child = 2 * hole + 1) {
            if (child + 1 < limit && isWorse(top + (child + 1) * width, top + child * width)) {
                child++;
            }
            if (compare(order, row, top + child * width) >= 0) {
                break;
            }
            move(top + child * width, top + hole * width);
            hole = child;
        }
        put(order, row, top + hole * width);
    }

    private boolean isWorse(int entry, int other) {
        int word = 0;
        while (word < width - 1 && words[entry + word] == words[other + word]) {
            word++;
        }
        return words[entry + word] > words[other + word];
    }

    private void move(int from, int to) {
        for (int word = 0; word < width; word++) {
            words[to + word] = words[from + word];
        }
    }

    private void put(KeyEncoder order, int row, int entry) {
        for (int word = 0; word < width; word++) {
            words[entry + word] = word < order.length(row) ? order.words[order.starts[row] + word] : 0;
        }
    }
}
