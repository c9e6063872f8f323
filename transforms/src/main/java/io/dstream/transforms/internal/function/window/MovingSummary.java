package io.dstream.transforms.internal.function.window;

import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/**
 * A moving aggregate for floats that never subtracts, so that a huge value, an infinity or a NaN leaves no trace when it leaves.
 *
 * <p>Newer rows are summed up as they come. When one of them must leave, they all become the older rows, each of whose entries
 * then holds the summary from it to the newest of them. So a row is merged three times, whatever the frame's size.
 *
 * <p>A summary is a few doubles, as their bits. The words of a group are the summary of its newer rows, and the number of older ones.
 */
abstract class MovingSummary extends MovingAggregate {
    /** The first word of a summary is the number of its values. If that is 0, the others mean nothing. */
    static final int COUNT = 0;

    /** Where the summary of an entry starts. */
    private static final int SUMMARY = 1;

    private static final int NONE = -1;

    private final int length;
    private final long[] scratch;

    MovingSummary(int length) {
        super(length + 1, SUMMARY + length);
        this.length = length;
        this.scratch = new long[length];
    }

    /** Writes the summary of one row. */
    abstract void load(long x, long y, long[] into, int at);

    /** Writes the summary of two that are not empty, perhaps over one of them. */
    abstract void merge(long[] older, int olderAt, long[] newer, int newerAt, long[] into, int at);

    /** Gives a row the result of a summary that is not empty. */
    abstract void finish(long[] summary, int at, int index);

    static double get(long[] summary, int at) {
        return Double.longBitsToDouble(summary[at]);
    }

    static void set(long[] summary, int at, double value) {
        summary[at] = Double.doubleToRawLongBits(value);
    }

    @Override
    final void add(int group, long stamp, long x, long y) {
        long[] row = scratch;
        int rowAt = 0;
        if (slides()) {
            rowAt = frames.add() + SUMMARY;
            row = frames.words();
            row[rowAt - SUMMARY + STAMP] = stamp;
        }
        load(x, y, row, rowAt);
        combine(state, group * width, row, rowAt, state, group * width);
    }

    @Override
    final void remove(int group, long[] words, int entry) {
        int at = group * width;
        if (state[at + length] == 0) {
            makeOlder(words);
            state[at + COUNT] = 0;
            state[at + length] = frames.size();
        }
        state[at + length]--;
    }

    /** Leaves out the oldest row, which is about to go. */
    private void makeOlder(long[] words) {
        int newer = frames.newest() + SUMMARY;
        for (int index = frames.size() - 2; index > 0; index--) {
            int older = frames.entry(index) + SUMMARY;
            merge(words, older, words, newer, words, older);
            newer = older;
        }
    }

    /** Here a null has an entry too, and the rows become older each time the ring has come round. */
    @Override
    final void rotate(WindowBatch batch, WordColumn x, WordColumn y, WordColumn rowNumbers, Bounds frame) {
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            current = index;
            int at = groups[index] * width;
            int entry = frames.rotate(groups[index]) + SUMMARY;
            long[] words = frames.words(groups[index]);
            if (state[at + length] == 0 && rowNumbers.words[index] > frame.mostRows()) {
                makeAllOlder(words, entry, (int) frame.mostRows());
                state[at + COUNT] = 0;
                state[at + length] = frame.mostRows();
            }
            state[at + length] = Math.max(state[at + length] - 1, 0);
            if (x.nulls[index] || y.nulls[index]) {
                words[entry + COUNT] = 0;
            } else {
                load(x.words[index], y.words[index], words, entry);
                combine(state, at, words, entry, state, at);
            }
            if (rowNumbers.words[index] >= frame.leastSize()) {
                emit(words, state[at + length] > 0 ? entry + frames.stride : NONE, at, index);
            }
        }
    }

    private void makeAllOlder(long[] words, int first, int count) {
        int stride = frames.stride;
        for (int older = first + (count - 2) * stride; older > first; older -= stride) {
            combine(words, older, words, older + stride, words, older);
        }
    }

    /** Merges two summaries of which either may be empty. */
    private void combine(long[] older, int olderAt, long[] newer, int newerAt, long[] into, int at) {
        if (older[olderAt + COUNT] == 0) {
            copy(newer, newerAt, into, at);
        } else if (newer[newerAt + COUNT] == 0) {
            copy(older, olderAt, into, at);
        } else {
            merge(older, olderAt, newer, newerAt, into, at);
        }
    }

    private void copy(long[] summary, int from, long[] into, int at) {
        System.arraycopy(summary, from, into, at, length);
    }

    @Override
    final void emit(int group, int index) {
        int at = group * width;
        boolean hasOlder = state[at + length] > 0;
        emit(hasOlder ? frames.words() : state, hasOlder ? frames.oldest() + SUMMARY : NONE, at, index);
    }

    private void emit(long[] older, int olderAt, int newerAt, int index) {
        long[] summary = state;
        int at = newerAt;
        if (olderAt != NONE) {
            combine(older, olderAt, state, newerAt, scratch, 0);
            summary = scratch;
            at = 0;
        }
        if (summary[at + COUNT] != 0) {
            finish(summary, at, index);
        }
    }
}
