package io.dstream.sources.jsonl.internal;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.sources.internal.io.BlockReader;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;

/** Cuts the inputs of JSON Lines into blocks, for one pass. */
record JsonlBlockFactory(InputSnapshot inputs, int blockSize, Run run) implements BlockReader.Factory<JsonlBlock> {
    private static final int SMALLEST_BLOCK = 64;
    private static final int LARGEST_BLOCK = 1 << 18;

    /** Returns that of a pass whose job takes so many bytes for each byte of a block. */
    static JsonlBlockFactory of(InputSnapshot inputs, long expansion, Run run) {
        long affordable = MemoryBudget.of(run).slot() / expansion;
        return new JsonlBlockFactory(inputs, (int) Math.max(SMALLEST_BLOCK, Math.min(affordable, LARGEST_BLOCK)), run);
    }

    @Override
    public int lanes() {
        return MemoryBudget.of(run).ringSlots();
    }

    @Override
    public JsonlBlock newBlock() {
        return new JsonlBlock();
    }

    @Override
    public JsonlBlockCutter open(int input) throws IOException {
        return new JsonlBlockCutter(inputs.list().get(input), blockSize, run);
    }
}
