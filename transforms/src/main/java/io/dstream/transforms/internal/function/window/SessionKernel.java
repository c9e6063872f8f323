package io.dstream.transforms.internal.function.window;

import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/** {@code session(time, gap)}, given the results of a {@link TimeKernel}. */
public final class SessionKernel extends WindowKernel {
    private static final int SESSION = 0;
    private static final int LATEST = 1;
    private static final int WORDS = 2;

    private final Timeline gap;

    public SessionKernel(Timeline gap) {
        super(WORDS);
        this.gap = gap;
    }

    @Override
    protected void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        WordColumn times = arguments[0];
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            int at = groups[index] * WORDS;
            if (!times.nulls[index]) {
                if (state[at + SESSION] == 0 || gap.isBeyondReach(state[at + LATEST], times.words[index])) {
                    state[at + SESSION]++;
                }
                state[at + LATEST] = times.words[index];
            }
            result.words[index] = state[at + SESSION];
            result.nulls[index] = times.nulls[index];
        }
    }
}
