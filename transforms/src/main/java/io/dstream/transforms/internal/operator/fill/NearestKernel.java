package io.dstream.transforms.internal.operator.fill;

import io.dstream.transforms.internal.function.window.Ordinals;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import java.util.function.LongUnaryOperator;

/**
 * Fills a null or NaN with the latest value of its group, which over rows in reverse is the next one. A value that it cannot fill
 * stays as it is. It takes the values, and then their stamps if distances matter. A row with no stamp neither gives nor takes a value.
 */
final class NearestKernel extends WindowKernel {
    static final int IS_KNOWN = 0;
    static final int VALUE = 1;
    static final int STAMP = 2;
    static final int WORDS = 3;

    private final Timeline timeline;
    private final boolean givesOffsets;

    /** If asked, it gives in place of each filling what the stamp of its row exceeds this one's by, and null for all other rows. */
    NearestKernel(Timeline timeline, boolean givesOffsets) {
        super(WORDS);
        this.timeline = timeline;
        this.givesOffsets = givesOffsets;
    }

    @Override
    protected void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        WordColumn given = arguments[0];
        WordColumn stamps = arguments.length > 1 ? arguments[1] : null;
        Ordinals ordinals = new Ordinals(given.type);
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            int at = groups[index] * WORDS;
            boolean isPlaced = stamps == null || !stamps.nulls[index];
            long stamp = stamps == null ? 0 : stamps.words[index];
            result.words[index] = given.words[index];
            result.nulls[index] = givesOffsets || given.nulls[index];
            if (!given.nulls[index] && !ordinals.isNaN(given.words[index])) {
                state[at + IS_KNOWN] = isPlaced ? 1 : 0;
                state[at + VALUE] = given.words[index];
                state[at + STAMP] = stamp;
            } else if (isPlaced && state[at + IS_KNOWN] != 0 && timeline.areWithinReach(state[at + STAMP], stamp)) {
                result.words[index] = givesOffsets ? state[at + STAMP] - stamp : state[at + VALUE];
                result.nulls[index] = false;
            }
        }
    }

    @Override
    protected void moveHandles(int group, LongUnaryOperator move) {
        if (state[group * WORDS + IS_KNOWN] != 0) {
            state[group * WORDS + VALUE] = move.applyAsLong(state[group * WORDS + VALUE]);
        }
    }
}
