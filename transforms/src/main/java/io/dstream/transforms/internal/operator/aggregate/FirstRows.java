package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.internal.hash.PagedLongArray;
import java.util.Arrays;

/** The number of each group's first row. They ascend, so each takes half a word, and the upper halves are noted where they change. */
final class FirstRows {
    private static final long LOWER_HALF = 0xFFFF_FFFFL;

    private final PagedLongArray lowerHalves = new PagedLongArray();

    /** For each upper half from 1 on, the first group that has it or a greater one. */
    private int[] upperStarts = {};

    private int size;

    /** Adds the next group. */
    void add(long row) {
        lowerHalves.reserve(size >>> 1, 1);
        lowerHalves.set(size >>> 1, lowerHalves.get(size >>> 1) | (row & LOWER_HALF) << shiftOf(size));
        while (upperStarts.length < row >>> Integer.SIZE) {
            upperStarts = Arrays.copyOf(upperStarts, upperStarts.length + 1);
            upperStarts[upperStarts.length - 1] = size;
        }
        size++;
    }

    long get(int group) {
        int upper = upperStarts.length;
        while (upper > 0 && upperStarts[upper - 1] > group) {
            upper--;
        }
        return (long) upper << Integer.SIZE | (lowerHalves.get(group >>> 1) >>> shiftOf(group) & LOWER_HALF);
    }

    private static int shiftOf(int group) {
        return (group & 1) * Integer.SIZE;
    }

    private int words() {
        return (size + 1) >>> 1;
    }

    /** Returns the memory that they may take, with room to grow. */
    long bytes() {
        return lowerHalves.bytes(words());
    }

    void clear() {
        lowerHalves.clear(words());
        upperStarts = new int[0];
        size = 0;
    }
}
