package io.dstream.transforms.internal.function.window;

import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/** {@code row_number()}, which is also the clock of whatever measures in rows. */
public final class RowNumberKernel extends WindowKernel {
    private final long step;

    /** Counts from 1 upward, or for rows that come in reverse from -1 downward, so that later rows have larger numbers. */
    public RowNumberKernel(boolean isReversed) {
        super(1);
        this.step = isReversed ? -1 : 1;
    }

    @Override
    protected void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            state[groups[index]] += step;
            result.words[index] = state[groups[index]];
        }
    }
}
