package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.hash.PagedLongArray;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The running state of one aggregate for many groups, which are numbered from 0. Each has a few words, all zero
 * until it is given a row.
 *
 * <p>A subclass takes rows strictly in order and carries all of its state from one range to the next, so that its result
 * does not depend, even in the last bit, on where chunks are cut.
 */
public abstract class Accumulator {
    /** About the most that the results of one batch take, if they are more than one. */
    static final int RESULT_BYTES = 1 << 18;

    /** More than any budget, for a state that has reached the limit of an array. */
    static final long TOO_MANY_BYTES = 1L << 48;

    /** From this many words on, a group's are unlikely to be in cache. */
    private static final int WORDS_IN_CACHE = 1 << 19;

    private final Type type;
    private final int wordsPerGroup;
    private final PagedLongArray words = new PagedLongArray();
    private int groups;

    @SuppressWarnings("UnusedVariable") // Storing what was fetched keeps the compiler from dropping the loads.
    private long fetched;

    Accumulator(Type type, int wordsPerGroup) {
        this.type = type;
        this.wordsPerGroup = wordsPerGroup;
        reserve(1);
    }

    public final Type type() {
        return type;
    }

    /** Gives it the run in which it will take rows. */
    public void open(Run run) {}

    /** Takes in the rows of each range. */
    public abstract void add(Column[] arguments, GroupRanges ranges);

    /** Returns what makes its form for a moving frame, given the type of the first argument, or null if it has none. */
    public @Nullable Function<Run, MovingAggregate> movingForm(Type argument) {
        return null;
    }

    /** Returns the memory that it may take before the next look, apart from what it can spill. */
    public long bytes() {
        long used = (long) groups * wordsPerGroup;
        return used > PagedLongArray.MOST_WORDS ? TOO_MANY_BYTES : words.bytes(used);
    }

    /** Returns how many of some groups, at least one, have results that fit in a batch. */
    public int fit(int first, int count) {
        return count;
    }

    /** Moves on to the groups of the next batch, which follow those of the last. */
    public void advance(int first, int count) {}

    /** Fills a batch with the results of the groups from a given one. It may be asked again, for fewer. */
    public abstract void finish(KernelCall batch, int first);

    final int groups() {
        return groups;
    }

    /** Makes room for a number of groups. */
    public final void reserve(int count) {
        for (; groups < count; groups++) {
            words.reserve(groups * wordsPerGroup, wordsPerGroup);
        }
    }

    /** Brings the groups of some rows into cache, by loads that do not wait for each other. */
    public final void fetch(GroupRanges ranges) {
        if (ranges.areRows() && groups * wordsPerGroup > WORDS_IN_CACHE) {
            long sum = 0;
            for (int row = 0; row < ranges.count(); row++) {
                sum += get(ranges.group(row), 0) + get(ranges.group(row), wordsPerGroup - 1);
            }
            fetched = sum;
        }
    }

    /** Forgets all groups, and frees what many of them took. */
    public void clear() {
        words.clear(groups * wordsPerGroup);
        groups = 0;
        reserve(1);
    }

    final long get(int group, int word) {
        int position = group * wordsPerGroup;
        return words.page(position)[PagedLongArray.offset(position) + word];
    }

    final void set(int group, int word, long value) {
        int position = group * wordsPerGroup;
        words.page(position)[PagedLongArray.offset(position) + word] = value;
    }

    final double getDouble(int group, int word) {
        return Double.longBitsToDouble(get(group, word));
    }

    final void setDouble(int group, int word, double value) {
        set(group, word, Double.doubleToRawLongBits(value));
    }
}
