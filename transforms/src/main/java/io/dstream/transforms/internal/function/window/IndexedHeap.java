package io.dstream.transforms.internal.function.window;

import java.util.Arrays;

/** A heap of places in a history, with the lowest key on top, from which any place can be removed. */
final class IndexedHeap {
    private long[] keys = {};
    private int[] places = {};
    private int size;

    /** For each place that is in the heap, its slot. */
    private int[] slots = {};

    /** Makes room for the places below a limit. */
    void reserve(int limit) {
        slots = FrameBuffer.grown(slots, limit);
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    int top() {
        return places[0];
    }

    long topKey() {
        return keys[0];
    }

    boolean contains(int place) {
        return slots[place] < size && places[slots[place]] == place;
    }

    void add(int place, long key) {
        if (size == places.length) {
            places = FrameBuffer.grown(places, size + 1);
            keys = Arrays.copyOf(keys, places.length);
        }
        settle(size++, place, key);
    }

    void remove(int place) {
        if (slots[place] != --size) {
            settle(slots[place], places[size], keys[size]);
        }
    }

    /** Moves a hole up or down to where a key belongs, and fills it. */
    private void settle(int hole, int place, long key) {
        int slot = hole;
        while (slot > 0 && key < keys[(slot - 1) / 2]) {
            slot = fillFrom((slot - 1) / 2, slot);
        }
        for (int child = 2 * slot + 1; child < size; child = 2 * slot + 1) {
            child += child + 1 < size && keys[child + 1] < keys[child] ? 1 : 0;
            if (keys[child] >= key) {
                break;
            }
            slot = fillFrom(child, slot);
        }
        put(slot, place, key);
    }

    private int fillFrom(int source, int hole) {
        put(hole, places[source], keys[source]);
        return source;
    }

    private void put(int slot, int place, long key) {
        keys[slot] = key;
        places[slot] = place;
        slots[place] = slot;
    }
}
