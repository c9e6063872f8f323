package io.dstream.sources.csv.internal.block;

import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.FieldTable;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.internal.block.TextBlock;
import io.dstream.sources.internal.io.TextErrors;
import io.dstream.spi.Diagnostic;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A block of CSV, with the rows and fields that it is split into. */
public final class CsvBlock extends TextBlock {
    public final FieldTable table = new FieldTable();

    /** The starts of the records that the bad-row policy dropped or padded. */
    public final BitSet badRecords = new BitSet();

    public CsvFile file;

    /** The start of the first skipped row of bare separators, or -1. */
    public int firstSeparatorRow;

    /** The start of the first record that repeats a line from above the rows, or -1. */
    public int firstRepeat;

    /** The start of the first record in which quotes join lines that each look like a row, or -1. */
    public int firstSwallower;

    /** The row of totals that follows the block and was left out, if any. */
    public String skippedTotal = "";

    private final CsvOptions options;
    private final int longestOrdinary;
    private @Nullable BlockSplitter splitter;
    private @Nullable Fault fault;

    CsvBlock(CsvFile file, CsvOptions options, int blockSize) {
        // A block also takes the start of its first record from the range before.
        this.longestOrdinary = Math.max(2 * blockSize, CsvOptions.LARGEST_BLOCK);
        this.file = file;
        this.options = options;
    }

    @Override
    protected long firstLineOfFile() {
        return file.dataLine();
    }

    @Override
    protected void prepare() {
        splitter().split(this);
    }

    BlockSplitter splitter() {
        if (splitter == null || splitter.dialect != file.dialect()) {
            splitter = new BlockSplitter(file, options, longestOrdinary);
        }
        return splitter;
    }

    @Override
    protected boolean isOversized() {
        return bytes.length > 2 * longestOrdinary;
    }

    void clear(CsvFile ofFile) {
        file = ofFile;
        length = 0;
        endsFile = false;
        skippedTotal = "";
        fault = null;
        if (splitter != null) {
            splitter.clear();
        }
    }

    public long lineAt(int offset) {
        return firstLine + LineBreaks.count(bytes, 0, offset);
    }

    /** Puts into an array the line on which each of the first rows starts. */
    public void listLinesOfRows(int rows, long[] out) {
        if (isEachLineARow()) {
            for (int row = 0; row < rows; row++) {
                out[row] = firstLine + row;
            }
            return;
        }
        int[] starts = table.recordStarts;
        long line = firstLine;
        for (int row = 0; row < rows; row++) {
            line += LineBreaks.count(bytes, row == 0 ? 0 : starts[row - 1], starts[row]);
            out[row] = line;
        }
    }

    /** A last line that has no end may not have been counted. */
    private boolean isEachLineARow() {
        return lineCount == table.rows && length > 0 && LineBreaks.isLineEnd(bytes[length - 1]);
    }

    public long lineOfRow(int row) {
        return lineAt(table.recordStarts[row]);
    }

    /** Records a fault, unless one comes before it, and drops the rows from there on. */
    public void fail(Fault found) {
        if (fault == null || found.offset() < fault.offset()) {
            fault = found;
            while (table.rows > 0 && table.recordStarts[table.rows - 1] >= found.offset()) {
                table.rows--;
            }
        }
    }

    public @Nullable Fault fault() {
        return fault;
    }

    @Override
    public void throwIfFaulty() {
        if (fault != null) {
            long line = lineAt(fault.offset());
            throw fault.cause() == Cause.STRUCTURE
                    ? CsvErrors.ofStructure(file.input(), line, fault.problem())
                    : TextErrors.at(file.input().name(), line, fault.problem());
        }
    }

    /**
     * Something wrong with the record at an offset.
     *
     * @param problem the message after the file and the line
     */
    public record Fault(int offset, Cause cause, Diagnostic problem) {}

    public enum Cause {
        STRUCTURE,
        CONTENT,
        WRONG_GUESS
    }
}
