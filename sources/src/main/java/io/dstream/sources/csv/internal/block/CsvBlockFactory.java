package io.dstream.sources.csv.internal.block;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.internal.block.BlockFormat;
import io.dstream.sources.internal.block.TextBlock;
import io.dstream.sources.internal.block.TextCursor;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Cuts the files of a CSV source into blocks, for one pass. */
public record CsvBlockFactory(CsvColumns columns, Purpose purpose, Run run) implements BlockFormat<CsvBlock> {
    /** The most that marks, bounds and columns commonly take for each byte of a block. */
    private static final int BYTES_PER_BLOCK_BYTE = 8;

    /** In each slot, the converter and the buffer of a column take about as much as so many buffers. */
    private static final int BUFFERS_PER_COLUMN = 3;

    /** Keeps a streaming job small however many threads it has. */
    private static final int MOST_TEXT_AT_ONCE = 16 << 20;

    private static final int USUAL_BLOCK = 1 << 19;

    /** The blocks of a large input grow, since code that runs some thousand times is compiled again with all the loops that it calls. */
    private static final int BLOCKS_OF_LARGE_INPUT = 1024;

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
    public boolean isLive() {
        return columns.inputs.hasPipes()
                && columns.options.declaresAll(
                        columns.specs.stream().map(CsvColumnSpec::name).toList());
    }

    @Override
    public CsvBlock newBlock() {
        return new CsvBlock(columns.files.get(0), columns.options, blockSize());
    }

    @Override
    public int blockSize() {
        MemoryBudget budget = MemoryBudget.of(run);
        long affordable = Math.min(budget.slot() / BYTES_PER_BLOCK_BYTE, MOST_TEXT_AT_ONCE / budget.ringSlots());
        // With many threads that would take too much memory, and the compiler is less in their way.
        long grown = Math.min(columns.inputBytes / BLOCKS_OF_LARGE_INPUT, MOST_TEXT_AT_ONCE / 2 / budget.ringSlots());
        long largest = Math.min(columns.options.blockSize, Math.max(USUAL_BLOCK, grown));
        long wanted = purpose == Purpose.SAMPLE ? columns.options.sampleSize : Math.min(largest, affordable);
        return (int) Math.max(1, Math.min(wanted, TextBlock.recordLimit(run)));
    }

    @Override
    public long firstRecordAt(int input) {
        CsvFile file = columns.files.get(input);
        boolean isPlain = file.encoding().equals(StandardCharsets.UTF_8)
                && CsvBlockCutter.cutsNearTheEnd(file, columns.options, cellsPerRow(file));
        return isPlain ? file.markLength() + file.dataOffset() : ONLY_IN_ORDER;
    }

    @Override
    public InputStream open(int input) throws IOException {
        return columns.files.get(input).openRows(columns.options, run);
    }

    @Override
    public Cutter<CsvBlock> newCutter(int input, TextCursor text) {
        CsvFile file = columns.files.get(input);
        return new CsvBlockCutter(file, text, columns.options, cellsPerRow(file), run);
    }

    private int cellsPerRow(CsvFile file) {
        return Math.max(purpose == Purpose.SCAN ? columns.size() : 0, file.width());
    }
}
