package io.dstream.transforms.internal.function.window;

import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.window.state.GroupQueues;

/**
 * {@code median} and {@code quantile}, from two heaps whose tops are the values on either side of the position. If the frame slides,
 * a row's entry in the queue and its place in a heap each know the other, so that any row can be taken out.
 */
public final class MovingQuantile extends MovingAggregate {
    /** The heap of the lower values, whose keys are complemented, which puts the highest on top. */
    private static final int LOWER = 0;

    private static final int UPPER = 1;

    // The words of a group: how many rows have entered its frame, and how many have left.
    private static final int ENTERED = 0;
    private static final int LEFT = 1;

    // The words of an entry in a heap. A row is counted among those that have entered.
    private static final int KEY = 0;
    private static final int ROW = 1;

    /** After the stamp of an entry in the queue, twice its slot in a heap plus which heap that is. */
    private static final int PLACE = 1;

    /** Of a group, and of any entry. */
    private static final int WORDS = 2;

    private final GroupQueues[] heaps = {newQueues(WORDS), newQueues(WORDS)};
    private final boolean givesFloats;
    private final double share;

    public MovingQuantile(Type result, double share) {
        super(WORDS, WORDS);
        this.givesFloats = result.isFloat();
        this.share = share;
    }

    @Override
    void add(int group, long stamp, long x, long y) {
        if (slides()) {
            frames.add(group, stamp, 0);
        }
        long key = ordinals.of(x);
        boolean isLow = size(group, LOWER) > 0 && key < ~top(group, LOWER, KEY);
        push(group, isLow ? LOWER : UPPER, isLow ? ~key : key, state[group * WORDS + ENTERED]++);
    }

    @Override
    void remove(int group, long[] queue, int entry) {
        delete(group, (int) (queue[entry + PLACE] & 1), (int) (queue[entry + PLACE] >> 1));
        state[group * WORDS + LEFT]++;
    }

    @Override
    void emit(int group, int index) {
        int count = size(group, LOWER) + size(group, UPPER);
        if (count == 0) {
            return;
        }
        double position = AggregateMath.position(share, count);
        balance(group, (int) position + 1);
        double fraction = position - (int) position;
        long below = ~top(group, LOWER, KEY);
        long above = fraction == 0 ? below : top(group, UPPER, KEY);
        if (givesFloats) {
            giveFloat(index, 0.0 + AggregateMath.between(ordinals.toDouble(below), ordinals.toDouble(above), fraction));
        } else {
            give(index, AggregateMath.between(below, above, fraction));
        }
    }

    private void balance(int group, int lowerSize) {
        while (size(group, LOWER) != lowerSize) {
            int from = size(group, LOWER) > lowerSize ? LOWER : UPPER;
            long key = top(group, from, KEY);
            long row = top(group, from, ROW);
            delete(group, from, 0);
            push(group, LOWER + UPPER - from, ~key, row);
        }
    }

    private int size(int group, int side) {
        return (GroupQueues.tail(heaps[side].of(group)) - GroupQueues.FIRST) / WORDS;
    }

    private long top(int group, int side, int word) {
        return heaps[side].of(group)[at(0) + word];
    }

    private static int at(int slot) {
        return GroupQueues.FIRST + slot * WORDS;
    }

    private void push(int group, int side, long key, long row) {
        heaps[side].extend(group);
        settle(group, side, size(group, side) - 1, key, row);
    }

    private void delete(int group, int side, int slot) {
        long[] heap = heaps[side].of(group);
        heaps[side].removeNewest(heap);
        int last = size(group, side);
        if (slot != last) {
            settle(group, side, slot, heap[at(last) + KEY], heap[at(last) + ROW]);
        }
    }

    /** Moves a hole up or down to where a key belongs, and fills it. */
    private void settle(int group, int side, int hole, long key, long row) {
        long[] heap = heaps[side].of(group);
        int size = size(group, side);
        int slot = hole;
        for (int parent = (slot - 1) / 2; slot > 0 && key < heap[at(parent) + KEY]; parent = (slot - 1) / 2) {
            put(group, side, slot, heap[at(parent) + KEY], heap[at(parent) + ROW]);
            slot = parent;
        }
        for (int child = 2 * slot + 1; child < size; child = 2 * slot + 1) {
            child += child + 1 < size && heap[at(child + 1) + KEY] < heap[at(child) + KEY] ? 1 : 0;
            if (heap[at(child) + KEY] >= key) {
                break;
            }
            put(group, side, slot, heap[at(child) + KEY], heap[at(child) + ROW]);
            slot = child;
        }
        put(group, side, slot, key, row);
    }

    private void put(int group, int side, int slot, long key, long row) {
        long[] heap = heaps[side].of(group);
        heap[at(slot) + KEY] = key;
        heap[at(slot) + ROW] = row;
        if (slides()) {
            long[] queue = frames.of(group);
            queue[GroupQueues.head(queue) + (int) (row - state[group * WORDS + LEFT]) * WORDS + PLACE] =
                    2L * slot + side;
        }
    }
}
