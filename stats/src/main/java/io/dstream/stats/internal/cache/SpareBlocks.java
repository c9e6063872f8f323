package io.dstream.stats.internal.cache;

import io.dstream.Run;
import io.dstream.internal.exec.RunContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The blocks of a run's closed caches. A fit for each group would take memory off the heap faster than it is collected. */
final class SpareBlocks {
    /** A fit has caches of several shapes, all of which the next group needs again. */
    private static final int KEPT_OF_OTHER_SHAPES = 4;

    private final Deque<CacheBlock> blocks = new ArrayDeque<>();

    static SpareBlocks of(Run run) {
        return RunContext.of(run).stateOf(SpareBlocks.class, SpareBlocks.class, SpareBlocks::new);
    }

    CacheBlock take(int columns, int capacity) {
        for (CacheBlock block : blocks) {
            if (block.hasShape(columns, capacity)) {
                blocks.remove(block);
                return block;
            }
        }
        while (blocks.size() > KEPT_OF_OTHER_SHAPES) {
            blocks.removeFirst();
        }
        return new CacheBlock(columns, capacity);
    }

    void giveBack(List<CacheBlock> used) {
        blocks.addAll(used);
    }
}
