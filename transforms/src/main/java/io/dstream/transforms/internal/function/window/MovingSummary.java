package io.dstream.transforms.internal.function.window;

import io.dstream.Type;

/**
 * A moving aggregate for floats that never subtracts, so that a huge value, an infinity or a NaN leaves no trace when it leaves.
 *
 * <p>Newer rows are summed up as they come. When one of them must leave, they all become the older rows, for each of
 * which a stack holds the summary from it to the newest of them. So a row is merged three times, whatever the frame's size.
 */
abstract class MovingSummary extends MovingNumber {
    /** The first word of a summary is the number of its values. If that is 0, the others mean nothing. */
    static final int COUNT = 0;

    private static final int FIRST_SUMMARIES = 16;

    /** The summary of the newer rows, one for scratch, an empty one, and the stack. */
    double[] words;

    private final int width;
    private int top;

    MovingSummary(Type result, int width) {
        super(result);
        this.width = width;
        this.words = new double[FIRST_SUMMARIES * width];
    }

    /** Writes the summary of one row. */
    abstract void load(int place, int into);

    /** Writes the summary of two that are not empty, perhaps over one of them. */
    abstract void merge(int older, int newer, int into);

    abstract void finish(int summary, int row);

    @Override
    final void clear() {
        words[COUNT] = 0;
        top = 2 * width;
    }

    @Override
    final void add(int place) {
        load(place, width);
        combine(0, width, 0);
    }

    @Override
    final void remove(int place) {
        if (top == 2 * width) {
            stackNewerRows(place);
        }
        top -= width;
    }

    private void stackNewerRows(int oldest) {
        int needed = Math.multiplyExact(end - oldest + 3, width);
        if (words.length < needed) {
            words = new double[needed + needed / 8];
        }
        for (int place = end - 1; place >= oldest; place--) {
            top += width;
            load(place, top);
            combine(top, top - width, top);
        }
        words[COUNT] = 0;
    }

    @Override
    final void emit(int row) {
        combine(top, 0, width);
        finish(width, row);
    }

    private void combine(int older, int newer, int into) {
        if (words[older + COUNT] > 0 && words[newer + COUNT] > 0) {
            merge(older, newer, into);
        } else {
            System.arraycopy(words, words[older + COUNT] > 0 ? older : newer, words, into, width);
        }
    }

    @Override
    final int bytesPerRow() {
        return width * Double.BYTES;
    }
}
