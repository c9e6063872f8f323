package io.dstream.transforms.eval;

import io.dstream.Column;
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

    /** Takes in the rows of each run. */
    abstract void add(Column values, Runs runs);

    /** Fills a batch with the results of the first groups, one in each row. */
    abstract void finish(Batch batch);

    /** Makes room for a number of groups. */
    final void reserve(int count) {
        groups = Math.max(groups, count);
        if (words.length < groups * wordsPerGroup) {
            words = Arrays.copyOf(words, Math.max(groups * wordsPerGroup, 2 * words.length));
        }
    }

    /** Forgets all groups but one, which becomes group 0. */
    void keepOnly(int group) {
        System.arraycopy(words, group * wordsPerGroup, words, 0, wordsPerGroup);
        Arrays.fill(words, wordsPerGroup, groups * wordsPerGroup, 0);
        groups = 1;
    }

    /** Forgets all groups. */
    final void clear() {
        Arrays.fill(words, 0);
        keepOnly(0);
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
