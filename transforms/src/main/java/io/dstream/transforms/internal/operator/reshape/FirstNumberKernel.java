package io.dstream.transforms.internal.operator.reshape;

import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/** Takes numbers of rows, which are never null or negative, and gives each row that of the first of its group. */
final class FirstNumberKernel extends WindowKernel {
    FirstNumberKernel() {
        super(1);
    }

    @Override
    protected void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            if (state[groups[index]] == 0) {
                state[groups[index]] = ~arguments[0].words[index];
            }
            result.words[index] = ~state[groups[index]];
        }
    }
}
