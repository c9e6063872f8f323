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
 * <p>Its arguments are {@code x} and {@code y}, which is {@code x} again if it takes just one; then the stamps, unless the frame
 * {@linkplain Bounds#needsStamps needs none}; and then the sizes of the frames, if a result needs some number of rows.
 */
public abstract class MovingAggregate extends WindowKernel {
    /** The first word of an entry in a queue. */
    static final int STAMP = 0;

    private static final int PENDING_X = 1;
    private static final int PENDING_Y = 2;

    /** What the aggregate needs to take each row out again. It may leave rows out, and need keep none if the frame expands. */
    final GroupQueues frames;

    // Of the batch at hand.
    Type type = Type.INT64;
    Ordinals ordinals = new Ordinals(type);

    private Bounds bounds = new Bounds(null, false, 0);
    private WindowBatch.@Nullable Problems problems;
    private WordColumn results = new WordColumn(type);

    /** The rows that wait for a later stamp, if the frame excludes the current one. */
    private @Nullable GroupQueues pending;

    /**
     * The limits of a frame.
     *
     * @param reach how far the stamp of a row is behind when it leaves, or null if none leaves
     * @param excludesCurrent whether a row enters only once a later stamp comes
     * @param leastSize below what size the result is null
     */
    public record Bounds(@Nullable Timeline reach, boolean excludesCurrent, long leastSize) {
        public boolean needsStamps() {
            return reach != null || excludesCurrent || leastSize > 0;
        }
    }

    MovingAggregate(int width, int wordsPerEntry) {
        super(width);
        this.frames = newQueues(wordsPerEntry);
    }

    /** Sets the frame, before any row, and returns this. */
    public final MovingAggregate over(Bounds frame) {
        bounds = frame;
        pending = frame.excludesCurrent() ? newQueues(PENDING_Y + 1) : null;
        return this;
    }

    /** Starts on a batch, and returns what {@link #add} is given as {@code y}. */
    WordColumn begin(WindowBatch batch, WordColumn x, WordColumn y) {
        return y;
    }

    /** Tells whether it takes in a null too. Then {@code y} is 1 for a null, and otherwise 0. */
    boolean takesNulls() {
        return false;
    }

    abstract void add(int group, long stamp, long x, long y);

    /** Takes out the oldest entry of a group's queue, which is then dropped. */
    abstract void remove(int group, long[] queue, int entry);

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
        WordColumn y = begin(batch, arguments[0], arguments[1]);
        if (bounds.needsStamps()) {
            slide(batch, arguments[0], y, arguments[2], arguments[arguments.length - 1].words);
        } else {
            expand(batch, arguments[0], y);
        }
    }

    private void expand(WindowBatch batch, WordColumn x, WordColumn y) {
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            offer(groups[index], 0, x, y, index);
            emit(groups[index], index);
        }
    }

    private void slide(WindowBatch batch, WordColumn x, WordColumn y, WordColumn stamps, long[] sizes) {
        int[] groups = batch.groups();
        Timeline reach = bounds.reach();
        long leastSize = bounds.leastSize() == 0 ? Long.MIN_VALUE : bounds.leastSize();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            if (!stamps.nulls[index]) {
                int group = groups[index];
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

    private void offer(int group, long stamp, WordColumn x, WordColumn y, int index) {
        boolean isNull = x.nulls[index] || y.nulls[index];
        if (isNull && !takesNulls()) {
            return;
        }
        long second = !takesNulls() ? y.words[index] : isNull ? 1 : 0;
        if (pending == null) {
            add(group, stamp, x.words[index], second);
        } else {
            long[] queue = pending.extend(group);
            int entry = GroupQueues.tail(queue) - pending.stride;
            queue[entry + STAMP] = stamp;
            queue[entry + PENDING_X] = x.words[index];
            queue[entry + PENDING_Y] = second;
        }
    }

    private void admit(int group, long now, GroupQueues waiting) {
        long[] queue = waiting.of(group);
        while (!GroupQueues.isEmpty(queue) && queue[GroupQueues.head(queue) + STAMP] != now) {
            int entry = GroupQueues.head(queue);
            add(group, queue[entry + STAMP], queue[entry + PENDING_X], queue[entry + PENDING_Y]);
            waiting.removeOldest(queue);
        }
    }

    private void expire(int group, long now, Timeline reach) {
        long[] queue = frames.of(group);
        while (!GroupQueues.isEmpty(queue) && reach.isOutOfSpan(queue[GroupQueues.head(queue) + STAMP], now)) {
            remove(group, queue, GroupQueues.head(queue));
            frames.removeOldest(queue);
        }
    }

    /** Replaces each handle that {@link #add} has kept for a group. */
    void moveAdded(int group, LongUnaryOperator move) {}

    @Override
    protected final void moveHandles(int group, LongUnaryOperator move) {
        moveAdded(group, move);
        if (pending != null) {
            pending.update(group, PENDING_X, move);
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
        Objects.requireNonNull(problems).report(index, problem);
    }

    final void failForOverflow(int index, Type sum) {
        fail(
                index,
                () -> "the sum overflows " + sum
                        + (sum.isInteger() ? ". " + CastAdvice.WIDEN : ". Cast the values to float64 first."));
    }
}
