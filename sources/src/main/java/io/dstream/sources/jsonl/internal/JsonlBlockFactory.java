package io.dstream.sources.jsonl.internal;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.sources.internal.io.BlockReader;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Cuts the inputs of JSON Lines into blocks, for one pass. */
record JsonlBlockFactory(List<Input> inputs, int blockSize, Run run) implements BlockReader.Factory<JsonlBlock> {
    private static final int SMALLEST_BLOCK = 64;
    private static final int LARGEST_BLOCK = 1 << 18;

    /** Starts a pass whose job takes so many bytes for each byte of a block. */
    static <J extends Consumer<JsonlBlock>> BlockReader<JsonlBlock, J> read(
            InputSnapshot inputs, long expansion, boolean readsRows, Run run, Supplier<J> newJob) {
        MemoryBudget budget = MemoryBudget.of(run);
        int blockSize = (int) Math.max(SMALLEST_BLOCK, Math.min(budget.slot() / expansion, LARGEST_BLOCK));
        return new BlockReader<>(
                inputs,
                new JsonlBlockFactory(inputs.list(), blockSize, run),
                budget.ringSlots(),
                readsRows,
                run,
                newJob);
    }

    @Override
    public JsonlBlock newBlock() {
        return new JsonlBlock();
    }

    @Override
    public JsonlBlockCutter open(int input) throws IOException {
        return new JsonlBlockCutter(inputs.get(input), blockSize, run);
    }
}
