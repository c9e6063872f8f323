package io.dstream.transforms.internal.operator.join.table;

import java.util.concurrent.atomic.AtomicIntegerArray;

/** Counts up to two, for any number of threads. Each count is two bits, so that those of a large table stay in cache. */
final class HitCounts {
    private static final int MOST = 2;
    private static final int BITS = 2;

    /** A word holds 16 counts. */
    private static final int WORD_SHIFT = 4;

    private final AtomicIntegerArray words;

    HitCounts(int size) {
        this.words = new AtomicIntegerArray(wordOf(size) + 1);
    }

    static long bytes(int size) {
        return (long) Integer.BYTES * (wordOf(size) + 1);
    }

    /** Returns a count, which may lag while other threads add to it. */
    int get(int index) {
        return countIn(words.getPlain(wordOf(index)), index);
    }

    void add(int index) {
        int word = words.get(wordOf(index));
        while (countIn(word, index) < MOST && !words.compareAndSet(wordOf(index), word, word + (1 << shiftOf(index)))) {
            word = words.get(wordOf(index));
        }
    }

    private static int wordOf(int index) {
        return index >>> WORD_SHIFT;
    }

    private static int shiftOf(int index) {
        return index * BITS & (Integer.SIZE - 1);
    }

    private static int countIn(int word, int index) {
        return word >>> shiftOf(index) & ((1 << BITS) - 1);
    }
}
