package io.dstream.transforms.internal.function.window;

import io.dstream.transforms.internal.function.window.state.GroupQueues;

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

    private final int words;
    private final long[] scratch;

    MovingSummary(int words) {
        super(words + 1, SUMMARY + words);
        this.words = words;
        this.scratch = new long[words];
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
            row = frames.extend(group);
            rowAt = GroupQueues.tail(row) - words;
            row[rowAt - SUMMARY + STAMP] = stamp;
        }
        load(x, y, row, rowAt);
        int at = group * width;
        if (state[at + COUNT] == 0) {
            load(x, y, state, at);
        } else {
            merge(state, at, row, rowAt, state, at);
        }
    }

    @Override
    final void remove(int group, long[] queue, int entry) {
        int at = group * width;
        if (state[at + words] == 0) {
            makeOlder(queue, entry);
            state[at + COUNT] = 0;
            state[at + words] = frames.size(queue);
        }
        state[at + words]--;
    }

    private void makeOlder(long[] queue, int oldest) {
        int stride = frames.stride;
        for (int entry = GroupQueues.tail(queue) - 2 * stride; entry > oldest; entry -= stride) {
            merge(queue, entry + SUMMARY, queue, entry + stride + SUMMARY, queue, entry + SUMMARY);
        }
    }

    @Override
    final void emit(int group, int index) {
        int at = group * width;
        boolean hasNewer = state[at + COUNT] != 0;
        long[] summary = state;
        if (state[at + words] > 0) {
            summary = frames.of(group);
            int older = GroupQueues.head(summary) + SUMMARY;
            if (hasNewer) {
                merge(summary, older, state, at, scratch, 0);
                summary = scratch;
            }
            at = hasNewer ? 0 : older;
        } else if (!hasNewer) {
            return;
        }
        finish(summary, at, index);
    }
}
