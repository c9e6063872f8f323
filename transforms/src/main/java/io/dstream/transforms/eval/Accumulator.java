package io.dstream.transforms.eval;

import io.dstream.Column;
import io.dstream.Run;
import io.dstream.Type;
import java.util.Arrays;

/**
 * The running state of one aggregate for many groups, which are numbered from 0. Each has a few words in one array,
 * all zero until it is given a row.
 *
 * <p>A subclass takes rows strictly in order and carries all of its state from one run to the next, so that its result
 * does not depend, even in the last bit, on where chunks are cut.
 */
abstract class Accumulator {
    /** About the most that the results of one batch take, if they are more than one. */
    static final int RESULT_BYTES = 1 << 18;

    static final long MOST_IN_ONE_BUFFER = 1 << 30;

    /** More than any budget, for a state that has reached the limit of an array. */
    static final long TOO_MANY_BYTES = 1L << 48;

    private final Type type;
    private final int wordsPerGroup;
    private long[] words;
    private int groups = 1;

    Accumulator(Type type, int wordsPerGroup) {
        this.type = type;
        this.wordsPerGroup = wordsPerGroup;
        this.words = new long[wordsPerGroup];
    }

    /** Returns the type of the result. */
    final Type type() {
        return type;
    }

    /** Tells whether the result is held as longs or doubles. */
    final boolean isFixedWidth() {
        return !type.isHeldAsBytes() && !type.isNested();
    }

    /** Gives it the run in which it will take rows. */
    void open(Run run) {}

    /** Takes in the rows of each run. */
    abstract void add(Column[] arguments, Runs runs);

    /** Returns the memory that it may take before the next look, apart from what it can spill. */
    long bytes() {
        long used = (long) groups * wordsPerGroup;
        return used > MOST_IN_ONE_BUFFER / 2 ? TOO_MANY_BYTES : Math.max(words.length, 2 * used) * Long.BYTES;
    }

    /** Returns how many of some groups, at least one, have results that fit in a batch. */
    int fit(int first, int count) {
        return count;
    }

    /** Moves on to the groups of the next batch, which follow those of the last. */
    void advance(int first, int count) {}

    /** Fills a batch with the results of the groups from a given one. It may be asked again, for fewer. */
    abstract void finish(Batch batch, int first);

    final int groups() {
        return groups;
    }

    /** Makes room for a number of groups. */
    final void reserve(int count) {
        groups = Math.max(groups, count);
        if (words.length < groups * wordsPerGroup) {
            words = Arrays.copyOf(words, Math.max(groups * wordsPerGroup, 2 * words.length));
        }
    }

    /** Forgets all groups, and frees what many of them took. */
    void clear() {
        if (words.length > RESULT_BYTES) {
            words = new long[wordsPerGroup];
        } else {
            Arrays.fill(words, 0, groups * wordsPerGroup, 0);
        }
        groups = 1;
    }

    final long get(int group, int word) {
        return words[group * wordsPerGroup + word];
    }

    final void set(int group, int word, long value) {
        words[group * wordsPerGroup + word] = value;
    }

    final double getDouble(int group, int word) {
        return Double.longBitsToDouble(get(group, word));
    }

    final void setDouble(int group, int word, double value) {
        set(group, word, Double.doubleToRawLongBits(value));
    }
}
