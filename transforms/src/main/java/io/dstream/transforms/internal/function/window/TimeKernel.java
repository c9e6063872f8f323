package io.dstream.transforms.internal.function.window;

import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import java.util.Arrays;

/** Gives each row its time as one of the {@link Ordinals}, or null if it has none. Time must not run backward in a group. */
public final class TimeKernel extends WindowKernel {
    private final boolean isReversed;

    /** Does not check rows that come in reverse, since the row at fault is the later of two. */
    public TimeKernel(boolean isReversed) {
        super(1);
        this.isReversed = isReversed;
    }

    @Override
    protected void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        WordColumn times = arguments[0];
        if (WordColumn.hasHandles(times.type)) {
            // A column with no values may have any type.
            Arrays.fill(result.nulls, batch.from(), batch.to(), true);
            return;
        }
        Ordinals ordinals = new Ordinals(times.type);
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            long time = ordinals.of(times.words[index]);
            boolean isMissing = times.nulls[index] || ordinals.isNaN(times.words[index]);
            if (!isMissing && !isReversed) {
                // The latest time is kept as an unsigned number, which starts below all.
                if (time < (state[groups[index]] ^ Long.MIN_VALUE)) {
                    report(batch, times, index);
                    isMissing = true;
                } else {
                    state[groups[index]] = time ^ Long.MIN_VALUE;
                }
            }
            result.words[index] = time;
            result.nulls[index] = isMissing;
        }
    }

    private static void report(WindowBatch batch, WordColumn times, int index) {
        batch.problems()
                .report(
                        index,
                        () -> "time runs backward, to " + times.text(index) + ". Sort the rows by this column first.",
                        null);
    }

    @Override
    protected boolean readsValues() {
        return false;
    }
}
