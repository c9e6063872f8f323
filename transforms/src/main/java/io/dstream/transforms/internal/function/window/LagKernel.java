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

    private final int distance;
    private final @Nullable GroupQueues queues;

    public LagKernel(int distance) {
        super(distance == 1 ? WORDS : 0);
        this.distance = distance;
        this.queues = distance == 1 ? null : newQueues(WORDS);
    }

    @Override
    protected void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        if (queues == null) {
            swap(batch, arguments[0], result);
        } else {
            delay(batch, arguments[0], result, queues);
        }
    }

    private void swap(WindowBatch batch, WordColumn argument, WordColumn result) {
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            int at = groups[index] * WORDS;
            result.words[index] = state[at + VALUE];
            result.nulls[index] = state[at + IS_PRESENT] == 0;
            state[at + VALUE] = argument.words[index];
            state[at + IS_PRESENT] = argument.nulls[index] ? 0 : 1;
        }
    }

    private void delay(WindowBatch batch, WordColumn argument, WordColumn result, GroupQueues delayed) {
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            delayed.add(groups[index], argument.words[index], argument.nulls[index] ? 0 : 1);
            long[] queue = delayed.of(groups[index]);
            int oldest = GroupQueues.head(queue);
            boolean isDue = GroupQueues.tail(queue) - oldest > distance * WORDS;
            result.words[index] = queue[oldest + VALUE];
            result.nulls[index] = !isDue || queue[oldest + IS_PRESENT] == 0;
            if (isDue) {
                delayed.removeOldest(queue);
            }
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
