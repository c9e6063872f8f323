package io.dstream.transforms.internal.function.window;

import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/** Gives each group a small number of its own, which later passes pack, hash and sort faster than its keys. */
public final class GroupNumberKernel extends WindowKernel {
    private final int step;
    private long next;

    /** Gives numbers that the kernels of the other partitions do not. */
    public GroupNumberKernel(int partition, int partitions) {
        super(1);
        this.step = partitions;
        this.next = partition + 1L;
    }

    @Override
    protected void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            if (state[groups[index]] == 0) {
                state[groups[index]] = next;
                next += step;
            }
            result.words[index] = state[groups[index]];
        }
    }
}
