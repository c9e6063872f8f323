package io.dstream.transforms.internal.function.window;

import io.dstream.Type;
import io.dstream.transforms.internal.function.type.CastAdvice;
import io.dstream.transforms.internal.function.window.state.GroupQueues;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate over a frame that moves or expands. Each row has a stamp, which is its time or its number in its group, and leaves
 * the frame once a later stamp is a span ahead of it. So one loop serves frames of rows and of time.
 *
 * <p>Its arguments are {@code x} and {@code y}, which is {@code x} again if it takes just one, and any others; and last the stamps and
 * the sizes of the frames, unless the frame {@linkplain Bounds#needsStamps needs none}.
 */
public abstract class MovingAggregate extends WindowKernel {
    /** The first word of an entry in a queue. */
    static final int STAMP = 0;

    /** Where the entry of a row that waits has what is {@linkplain #hold held} of it. */
    private static final int PENDING = 1;

    /** What the aggregate needs to take each row out again. The queue of the group at hand is selected. */
    @SuppressWarnings("NullAway.Init") // It is made with the frame, if that slides or the aggregate always needs it.
    GroupQueues frames;

    // Of the batch at hand.
    Type type = Type.INT64;
    Ordinals ordinals = new Ordinals(type);

    /** The row whose frame is being worked out. */
    int current;

    private final int wordsPerEntry;
    private Bounds bounds = new Bounds(null, MovingFrame.UNLIMITED, false, 0);
    private WindowBatch.@Nullable Problems problems;
    private WordColumn results = new WordColumn(type);

    /** The rows that wait for a later stamp, if the frame excludes the current one. */
    private @Nullable GroupQueues pending;

    /**
     * The limits of a frame.
     *
     * @param reach how far the stamp of a row is behind when it leaves, or null if none leaves
     * @param mostRows how many rows it has at most, with one that is about to leave
     * @param excludesCurrent whether a row enters only once a later stamp comes
     * @param leastSize below what size the result is null
     */
    public record Bounds(@Nullable Timeline reach, long mostRows, boolean excludesCurrent, long leastSize) {
        public boolean needsStamps() {
            return reach != null || excludesCurrent || leastSize > 0;
        }
    }

    MovingAggregate(int width, int wordsPerEntry) {
        super(width);
        this.wordsPerEntry = wordsPerEntry;
    }

    /** Sets the frame, before any row, and returns this. */
    public final MovingAggregate over(Bounds frame) {
        bounds = frame;
        if (slides() || keepsResultInQueue()) {
            frames = newQueues(wordsPerEntry);
            frames.limit(frame.mostRows());
        }
        pending = frame.excludesCurrent() ? newQueues(PENDING + heldWords()) : null;
        return this;
    }

    /** Starts on a batch, and returns what {@link #add} is given as {@code y}. */
    WordColumn begin(WindowBatch batch, WordColumn[] arguments) {
        return arguments[1];
    }

    /** Returns the words that {@link #hold} writes. */
    int heldWords() {
        return 2;
    }

    /** Keeps a row that enters the frame later, perhaps in another batch. */
    void hold(long x, long y, long[] into, int at) {
        into[at] = x;
        into[at + 1] = y;
    }

    /** Adds a row that has been held. */
    void addHeld(int group, long stamp, long[] words, int at) {
        add(group, stamp, words[at], words[at + 1]);
    }

    /** Tells whether it takes in a null too. Then {@code y} is 1 for a null, and otherwise 0. */
    boolean takesNulls() {
        return false;
    }

    /** Tells whether it uses its queue even if no row leaves. */
    boolean keepsResultInQueue() {
        return false;
    }

    abstract void add(int group, long stamp, long x, long y);

    /** Takes out the oldest entry of a group's queue, which is then dropped. */
    abstract void remove(int group, long[] words, int entry);

    /** Gives the result of a group's frame to a row, unless it is null. */
    abstract void emit(int group, int index);

    final boolean slides() {
        return bounds.reach() != null;
    }

    @Override
    public final boolean holdsFrames() {
        return true;
    }

    @Override
    protected final void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        type = arguments[0].type;
        ordinals = new Ordinals(type);
        problems = batch.problems();
        results = result;
        Arrays.fill(result.nulls, batch.from(), batch.to(), true);
        WordColumn y = begin(batch, arguments);
        if (bounds.needsStamps()) {
            WordColumn stamps = arguments[arguments.length - 2];
            for (int from = batch.from(); from < batch.to(); from += FETCHED_AT_ONCE) {
                WindowBatch some = fetch(batch, from, frames);
                if (bounds.mostRows() < MovingFrame.UNLIMITED && !bounds.excludesCurrent()) {
                    rotate(some, arguments[0], y, stamps, bounds);
                } else {
                    slide(some, arguments[0], y, stamps, arguments[arguments.length - 1].words);
                }
            }
        } else {
            expand(batch, arguments[0], y);
        }
    }

    private void expand(WindowBatch batch, WordColumn x, WordColumn y) {
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            current = index;
            select(groups[index]);
            offer(groups[index], 0, x, y, index);
            emit(groups[index], index);
        }
    }

    /**
     * Works out a frame of the last so many rows. That is the usual one, and there a row takes the place of the one that leaves, so an
     * aggregate may do without stamps and use {@link GroupQueues#rotate}.
     */
    void rotate(WindowBatch batch, WordColumn x, WordColumn y, WordColumn rowNumbers, Bounds frame) {
        slide(batch, x, y, rowNumbers, rowNumbers.words);
    }

    private void slide(WindowBatch batch, WordColumn x, WordColumn y, WordColumn stamps, long[] sizes) {
        int[] groups = batch.groups();
        Timeline reach = bounds.reach();
        long leastSize = bounds.leastSize() == 0 ? Long.MIN_VALUE : bounds.leastSize();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            if (!stamps.nulls[index]) {
                current = index;
                int group = groups[index];
                select(group);
                long now = stamps.words[index];
                if (pending != null) {
                    admit(group, now, pending);
                }
                if (reach != null) {
                    expire(group, now, reach);
                }
                offer(group, now, x, y, index);
                if (sizes[index] >= leastSize) {
                    emit(group, index);
                }
            }
        }
    }

    private void select(int group) {
        if (frames != null) {
            frames.select(group);
        }
    }

    private void offer(int group, long stamp, WordColumn x, WordColumn y, int index) {
        boolean isNull = x.nulls[index] || y.nulls[index];
        if (isNull && !takesNulls()) {
            return;
        }
        long second = !takesNulls() ? y.words[index] : isNull ? 1 : 0;
        if (pending == null) {
            add(group, stamp, x.words[index], second);
        } else {
            int entry = pending.add();
            pending.words()[entry + STAMP] = stamp;
            hold(x.words[index], second, pending.words(), entry + PENDING);
        }
    }

    private void admit(int group, long now, GroupQueues waiting) {
        waiting.select(group);
        long[] words = waiting.words();
        while (waiting.size() > 0 && words[waiting.oldest() + STAMP] != now) {
            int entry = waiting.oldest();
            addHeld(group, words[entry + STAMP], words, entry + PENDING);
            waiting.removeOldest();
        }
    }

    private void expire(int group, long now, Timeline reach) {
        long[] words = frames.words();
        while (frames.size() > 0 && reach.isOutOfSpan(words[frames.oldest() + STAMP], now)) {
            remove(group, words, frames.oldest());
            frames.removeOldest();
        }
    }

    /** Replaces each handle that {@link #add} has kept for a group. */
    void moveAdded(int group, LongUnaryOperator move) {}

    @Override
    protected final void moveHandles(int group, LongUnaryOperator move) {
        moveAdded(group, move);
        if (pending != null) {
            pending.update(group, PENDING, move);
        }
    }

    final void give(int index, long word) {
        results.words[index] = word;
        results.nulls[index] = false;
    }

    final void giveFloat(int index, double value) {
        give(index, Double.doubleToRawLongBits(value));
    }

    final void fail(int index, Supplier<String> problem) {
        fail(index, problem, null);
    }

    final void fail(int index, Supplier<String> problem, @Nullable Throwable cause) {
        Objects.requireNonNull(problems).report(index, problem, cause);
    }

    final void failForOverflow(int index, Type sum) {
        fail(
                index,
                () -> "the sum overflows " + sum
                        + (sum.isInteger() ? ". " + CastAdvice.WIDEN : ". Cast the values to float64 first."));
    }
}
