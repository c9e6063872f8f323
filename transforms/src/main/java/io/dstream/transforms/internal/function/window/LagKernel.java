package io.dstream.transforms.internal.function.window;

import io.dstream.transforms.internal.function.window.state.GroupQueues;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code lag(x, n)}, and over rows in reverse {@code lead(x, n)}. The value of the row just before needs no queue. */
public final class LagKernel extends WindowKernel {
    private static final int VALUE = 0;
    private static final int IS_PRESENT = 1;
    private static final int WORDS = 2;

    private final @Nullable GroupQueues queues;

    /** Takes a distance of at least 1. */
    public LagKernel(int distance) {
        super(distance == 1 ? WORDS : 0);
        this.queues = distance == 1 ? null : newQueues(WORDS);
        if (queues != null) {
            queues.limit(distance);
        }
    }

    @Override
    protected void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        if (queues == null) {
            swap(batch, arguments[0], result);
        } else {
            for (int from = batch.from(); from < batch.to(); from += FETCHED_AT_ONCE) {
                delay(fetch(batch, from, queues), arguments[0], result, queues);
            }
        }
    }

    private void swap(WindowBatch batch, WordColumn argument, WordColumn result) {
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            exchange(state, groups[index] * WORDS, argument, result, index);
        }
    }

    private static void exchange(long[] words, int at, WordColumn argument, WordColumn result, int index) {
        result.words[index] = words[at + VALUE];
        result.nulls[index] = words[at + IS_PRESENT] == 0;
        words[at + VALUE] = argument.words[index];
        words[at + IS_PRESENT] = argument.nulls[index] ? 0 : 1;
    }

    private void delay(WindowBatch batch, WordColumn argument, WordColumn result, GroupQueues delayed) {
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            int entry = delayed.rotate(groups[index]);
            exchange(delayed.words(groups[index]), entry, argument, result, index);
        }
    }

    @Override
    protected void moveHandles(int group, LongUnaryOperator move) {
        if (queues != null) {
            queues.update(group, VALUE, move);
        } else if (state[group * WORDS + IS_PRESENT] != 0) {
            state[group * WORDS + VALUE] = move.applyAsLong(state[group * WORDS + VALUE]);
        }
    }
}
