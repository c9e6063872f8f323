package io.dstream.sources.csv.internal.block;

import io.dstream.DataException;
import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.split.FieldTable;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.internal.io.TextErrors;
import io.dstream.spi.Diagnostic;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Whole records of one file: the unit of parallel work. Its worker knows offsets, and lines only once it is its turn. */
public final class CsvBlock {
    public final FieldTable table = new FieldTable();

    /** The starts of the records that the bad-row policy dropped or padded. */
    public final BitSet badRecords = new BitSet();

    public CsvFile file;
    public byte[] bytes = new byte[Words.COPY_ROOM];
    public int length;
    public boolean endsFile;

    /** The line ends in the block, once it is split. */
    int lineCount;

    /** The start of the first skipped row of bare separators, or -1. */
    public int firstSeparatorRow;

    /** The start of the first record that repeats a line from above the rows, or -1. */
    public int firstRepeat;

    /** The start of the first record in which quotes join lines that each look like a row, or -1. */
    public int firstSwallower;

    /** The row of totals that follows the block and was left out, if any. */
    public String skippedTotal = "";

    /** Set when all blocks before this one are done. */
    public long firstLine;

    private @Nullable Fault fault;

    CsvBlock(CsvFile file) {
        this.file = file;
    }

    void clear(CsvFile ofFile) {
        file = ofFile;
        length = 0;
        endsFile = false;
        skippedTotal = "";
        fault = null;
    }

    /** Makes room for a length, and after it for a sentinel and for reading whole words. */
    void reserve(int capacity) {
        if (bytes.length - Words.COPY_ROOM < capacity) {
            bytes = Arrays.copyOf(bytes, capacity + Words.COPY_ROOM);
        }
    }

    public long lineAt(int offset) {
        return firstLine + LineBreaks.count(bytes, 0, offset);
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

    public void throwIfFaulty() {
        if (fault != null) {
            throw fault.toException(this);
        }
    }

    /**
     * Something wrong with the record at an offset.
     *
     * @param problem the message after the file and the line
     */
    public record Fault(int offset, Cause cause, Diagnostic problem) {
        public DataException toException(CsvBlock block) {
            long line = block.lineAt(offset);
            return cause == Cause.STRUCTURE
                    ? CsvErrors.ofStructure(block.file.input(), line, problem)
                    : TextErrors.at(block.file.input().name(), line, problem);
        }
    }

    public enum Cause {
        STRUCTURE,
        CONTENT,
        WRONG_GUESS
    }
}
