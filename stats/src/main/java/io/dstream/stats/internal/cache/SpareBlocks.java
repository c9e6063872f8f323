package io.dstream.stats.internal.cache;

import io.dstream.Run;
import io.dstream.internal.exec.RunContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The blocks of a run's closed caches. A fit for each group would take memory off the heap faster than it is collected. */
final class SpareBlocks {
    private final Deque<CacheBlock> blocks = new ArrayDeque<>();

    static SpareBlocks of(Run run) {
        return RunContext.of(run).stateOf(SpareBlocks.class, SpareBlocks.class, SpareBlocks::new);
    }

    CacheBlock take(int columns, int capacity) {
        blocks.removeIf(block -> !block.hasShape(columns, capacity));
        return blocks.isEmpty() ? new CacheBlock(columns, capacity) : blocks.pop();
    }

    void giveBack(List<CacheBlock> used) {
        blocks.addAll(used);
    }
}
