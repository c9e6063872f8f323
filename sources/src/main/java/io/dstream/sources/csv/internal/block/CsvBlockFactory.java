package io.dstream.sources.csv.internal.block;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.internal.io.BlockReader;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;

/** Cuts the files of a CSV source into blocks, for one pass. */
public record CsvBlockFactory(CsvColumns columns, Purpose purpose, Run run) implements BlockReader.Factory<CsvBlock> {
    /** The most that marks, bounds and columns commonly take for each byte of a block. */
    private static final int BYTES_PER_BLOCK_BYTE = 8;

    /** In each slot, the converter and the buffer of a column take about as much as so many buffers. */
    private static final int BUFFERS_PER_COLUMN = 3;

    /** What a pass is for. */
    public enum Purpose {
        /** Only its first block is taken, whose size no setting may change. */
        SAMPLE,
        SURVEY,
        SCAN
    }

    @Override
    public InputSnapshot inputs() {
        return columns.inputs;
    }

    @Override
    public int lanes() {
        return purpose == Purpose.SAMPLE
                ? 1
                : MemoryBudget.of(run).ringSlots((long) BUFFERS_PER_COLUMN * columns.size());
    }

    @Override
    public CsvBlock newBlock() {
        return new CsvBlock(columns.files.get(0), columns.options);
    }

    @Override
    public BlockReader.Cutter<CsvBlock> open(int input) throws IOException {
        CsvFile file = columns.files.get(input);
        CsvOptions options = columns.options;
        long affordable = MemoryBudget.of(run).slot() / BYTES_PER_BLOCK_BYTE;
        int blockSize = purpose == Purpose.SAMPLE ? options.sampleSize : (int) Math.min(options.blockSize, affordable);
        int cellsPerRow = Math.max(purpose == Purpose.SCAN ? columns.size() : 0, file.width());
        return new CsvBlockCutter(file, options, blockSize, cellsPerRow, run);
    }
}
