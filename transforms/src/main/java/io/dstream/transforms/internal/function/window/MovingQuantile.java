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
        selectHeaps(group);
        if (slides()) {
            frames.add(stamp, 0);
        }
        long key = ordinals.of(x);
        boolean isLow = heaps[LOWER].size() > 0 && key < ~top(LOWER, KEY);
        push(group, isLow ? LOWER : UPPER, isLow ? ~key : key, state[group * width + ENTERED]++);
    }

    @Override
    void remove(int group, long[] words, int entry) {
        selectHeaps(group);
        delete(group, (int) (words[entry + PLACE] & 1), (int) (words[entry + PLACE] >> 1));
        state[group * width + LEFT]++;
    }

    @Override
    void emit(int group, int index) {
        selectHeaps(group);
        int count = heaps[LOWER].size() + heaps[UPPER].size();
        if (count == 0) {
            return;
        }
        double position = AggregateMath.position(share, count);
        balance(group, (int) position + 1);
        double fraction = position - (int) position;
        long below = ~top(LOWER, KEY);
        long above = fraction == 0 ? below : top(UPPER, KEY);
        if (givesFloats) {
            giveFloat(index, 0.0 + AggregateMath.between(ordinals.toDouble(below), ordinals.toDouble(above), fraction));
        } else {
            give(index, AggregateMath.between(below, above, fraction));
        }
    }

    private void balance(int group, int lowerSize) {
        while (heaps[LOWER].size() != lowerSize) {
            int from = heaps[LOWER].size() > lowerSize ? LOWER : UPPER;
            long key = top(from, KEY);
            long row = top(from, ROW);
            delete(group, from, 0);
            push(group, LOWER + UPPER - from, ~key, row);
        }
    }

    private void selectHeaps(int group) {
        heaps[LOWER].select(group);
        heaps[UPPER].select(group);
    }

    private long top(int side, int word) {
        return heaps[side].words()[heaps[side].oldest() + word];
    }

    private void push(int group, int side, long key, long row) {
        heaps[side].add();
        settle(group, side, heaps[side].size() - 1, key, row);
    }

    private void delete(int group, int side, int slot) {
        long[] words = heaps[side].words();
        int last = heaps[side].newest();
        heaps[side].removeNewest();
        if (slot != heaps[side].size()) {
            settle(group, side, slot, words[last + KEY], words[last + ROW]);
        }
    }

    /** Moves a hole up or down to where a key belongs, and fills it. A heap only loses its newest entry, so it never wraps. */
    private void settle(int group, int side, int hole, long key, long row) {
        long[] words = heaps[side].words();
        int keys = heaps[side].oldest() + KEY;
        int rows = heaps[side].oldest() + ROW;
        int size = heaps[side].size();
        int slot = hole;
        for (int parent = (slot - 1) / 2; slot > 0 && key < words[keys + parent * WORDS]; parent = (slot - 1) / 2) {
            put(group, side, slot, words[keys + parent * WORDS], words[rows + parent * WORDS]);
            slot = parent;
        }
        for (int child = 2 * slot + 1; child < size; child = 2 * slot + 1) {
            child += child + 1 < size && words[keys + (child + 1) * WORDS] < words[keys + child * WORDS] ? 1 : 0;
            if (words[keys + child * WORDS] >= key) {
                break;
            }
            put(group, side, slot, words[keys + child * WORDS], words[rows + child * WORDS]);
            slot = child;
        }
        put(group, side, slot, key, row);
    }

    private void put(int group, int side, int slot, long key, long row) {
        int entry = heaps[side].oldest() + slot * WORDS;
        heaps[side].words()[entry + KEY] = key;
        heaps[side].words()[entry + ROW] = row;
        if (slides()) {
            int inFrame = frames.entry((int) (row - state[group * width + LEFT]));
            frames.words()[inFrame + PLACE] = 2L * slot + side;
        }
    }
}
