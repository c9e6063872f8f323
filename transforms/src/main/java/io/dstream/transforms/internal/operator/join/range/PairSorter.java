package io.dstream.transforms.internal.operator.join.range;

/** Sorts stretches of an array of longs by merging, and moves an int with each. */
final class PairSorter {
    private static final int MOST_INSERTED = 16;

    private final long[] keys;
    private final int[] values;
    private long[] spareKeys = {};
    private int[] spareValues = {};

    PairSorter(long[] keys, int[] values) {
        this.keys = keys;
        this.values = values;
    }

    void sort(int from, int to) {
        if (to - from <= MOST_INSERTED) {
            insertEach(from, to);
            return;
        }
        int middle = (from + to) >>> 1;
        if (spareKeys.length < middle - from) {
            spareKeys = new long[middle - from];
            spareValues = new int[middle - from];
        }
        sort(from, middle);
        sort(middle, to);
        if (keys[middle - 1] > keys[middle]) {
            merge(from, middle, to);
        }
    }

    private void insertEach(int from, int to) {
        for (int next = from + 1; next < to; next++) {
            long key = keys[next];
            int value = values[next];
            int place = next;
            for (; place > from && keys[place - 1] > key; place--) {
                keys[place] = keys[place - 1];
                values[place] = values[place - 1];
            }
            keys[place] = key;
            values[place] = value;
        }
    }

    private void merge(int from, int middle, int to) {
        int length = middle - from;
        System.arraycopy(keys, from, spareKeys, 0, length);
        System.arraycopy(values, from, spareValues, 0, length);
        int second = middle;
        for (int first = 0, place = from; first < length; place++) {
            if (second < to && keys[second] < spareKeys[first]) {
                keys[place] = keys[second];
                values[place] = values[second++];
            } else {
                keys[place] = spareKeys[first];
                values[place] = spareValues[first++];
            }
        }
    }
}
