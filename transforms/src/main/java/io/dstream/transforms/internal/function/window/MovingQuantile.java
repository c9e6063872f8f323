package io.dstream.transforms.internal.function.window;

import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.window.state.GroupQueues;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/**
 * {@code median} and {@code quantile}, from two heaps whose tops are the values on either side of the position. If the frame slides,
 * a row's entry in the queue and its place in a heap each know the other, so that any row can be taken out.
 *
 * <p>A frame of the last few rows is kept sorted instead, because moving its values up by one is several times as fast.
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

    // The words of an entry in a ring that rotates.
    private static final int PRESENCE = 0;
    private static final int VALUE = 1;

    private static final int MOST_SORTED_ROWS = 2048;

    private final GroupQueues[] heaps = {newQueues(WORDS), newQueues(WORDS)};

    /** Like a heap, it only loses its newest entry, and so never wraps. */
    private final GroupQueues sorted = newQueues(1);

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
        giveBetween(index, below, fraction == 0 ? below : top(UPPER, KEY), fraction);
    }

    private void giveBetween(int index, long below, long above, double fraction) {
        if (givesFloats) {
            giveFloat(index, 0.0 + AggregateMath.between(ordinals.toDouble(below), ordinals.toDouble(above), fraction));
        } else {
            give(index, AggregateMath.between(below, above, fraction));
        }
    }

    @Override
    void rotate(WindowBatch batch, WordColumn x, WordColumn y, WordColumn rowNumbers, Bounds frame) {
        if (frame.mostRows() > MOST_SORTED_ROWS) {
            super.rotate(batch, x, y, rowNumbers, frame);
            return;
        }
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            int entry = frames.rotate(groups[index]);
            long[] ring = frames.words(groups[index]);
            long key = ordinals.of(x.words[index]);
            sorted.select(groups[index]);
            replace(ring[entry + PRESENCE] != 0, ring[entry + VALUE], !x.nulls[index], key);
            ring[entry + PRESENCE] = x.nulls[index] ? 0 : 1;
            ring[entry + VALUE] = key;
            if (rowNumbers.words[index] >= frame.leastSize() && sorted.size() > 0) {
                emitSorted(index);
            }
        }
    }

    /** Takes one key out of the sorted ones and puts another in. A null comes or goes as the greatest of keys, at the end. */
    private void replace(boolean hasOld, long oldKey, boolean hasNew, long newKey) {
        if (!hasOld) {
            int end = sorted.add();
            sorted.words()[end] = Long.MAX_VALUE;
        }
        long[] keys = sorted.words();
        long key = hasNew ? newKey : Long.MAX_VALUE;
        int hole = firstAtLeast(hasOld ? oldKey : Long.MAX_VALUE);
        int place = firstAtLeast(key);
        // The keys between the two move by one towards the hole, without a branch on the direction.
        int holeIsFirst = (hole - place) >>> 31;
        int first = Math.min(hole, place);
        System.arraycopy(
                keys, first + holeIsFirst, keys, first + 1 - holeIsFirst, Math.abs(place - hole) - holeIsFirst);
        keys[place - holeIsFirst] = key;
        if (!hasNew) {
            sorted.removeNewest();
        }
    }

    private int firstAtLeast(long key) {
        long[] keys = sorted.words();
        int at = sorted.oldest();
        for (int count = sorted.size(); count > 1; count -= count >> 1) {
            at += (count >> 1) & (int) isBelow(keys[at + (count >> 1)], key);
        }
        return at - (int) isBelow(keys[at], key);
    }

    /** Returns -1 if so and else 0, without a branch, which a search would make unpredictable. */
    private static long isBelow(long one, long other) {
        long difference = one - other;
        return (difference ^ ((one ^ other) & (difference ^ one))) >> 63;
    }

    private void emitSorted(int index) {
        double position = AggregateMath.position(share, sorted.size());
        double fraction = position - (int) position;
        int at = sorted.oldest() + (int) position;
        giveBetween(index, sorted.words()[at], sorted.words()[fraction == 0 ? at : at + 1], fraction);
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
