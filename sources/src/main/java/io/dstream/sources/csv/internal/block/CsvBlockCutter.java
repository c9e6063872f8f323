package io.dstream.sources.csv.internal.block;

import io.dstream.Run;
import io.dstream.sources.csv.internal.layout.RowLabels;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.csv.internal.split.RecordEnds;
import io.dstream.sources.internal.block.BlockFormat;
import io.dstream.sources.internal.block.TextBlock;
import io.dstream.sources.internal.block.TextCursor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads the rows of one file, in order, into blocks of whole records. */
final class CsvBlockCutter implements BlockFormat.Cutter<CsvBlock> {
    /** Ctrl-Z, which Windows appends when it joins files. */
    private static final byte DOS_END_OF_FILE = 0x1A;

    private final CsvFile file;
    private final CsvOptions options;
    private final Run run;
    private final CsvCell label = new CsvCell();
    private final TextCursor text;
    private final RecordEnds recordEnds;
    private final int cellsPerRow;
    private final int recordLimit;

    /** In a file of one column, blank lines that are nulls if a value follows them, and nothing otherwise. */
    private long heldBlankLines;

    /** Takes the number of cells that each row becomes, which is more than its fields if the file lacks columns. */
    CsvBlockCutter(CsvFile file, TextCursor text, CsvOptions options, int cellsPerRow, Run run) {
        this.file = file;
        this.text = text;
        this.options = options;
        this.run = run;
        this.cellsPerRow = cellsPerRow;
        this.recordLimit = TextBlock.recordLimit(run);
        this.recordEnds = new RecordEnds(file.dialect(), options);
    }

    /** Tells whether each block of a file takes all the whole records that were read for it, and leaves nothing to the next. */
    static boolean cutsNearTheEnd(CsvFile file, CsvOptions options, int cellsPerRow) {
        return !fillsUp(file, options, cellsPerRow) && file.width() > 1 && options.skipFooter <= 0;
    }

    /** Tells whether rows may be filled up with nulls, which take memory but no bytes of the file. */
    private static boolean fillsUp(CsvFile file, CsvOptions options, int cellsPerRow) {
        return cellsPerRow > file.width() || options.padsBadRows() || options.keepEmptyRows;
    }

    @Override
    public void fill(CsvBlock block, int size) throws IOException {
        block.clear(file);
        int maxLines = fillsUp(file, options, cellsPerRow) ? Math.max(1, size / cellsPerRow) : Integer.MAX_VALUE;
        int cut = withinMaxLines(block, readAndFindCut(block, size), maxLines);
        if (file.width() == 1 && !options.keepEmptyRows) {
            cutAroundBlankLines(block, cut, Math.min(size, maxLines));
        } else {
            text.cutAt(cut, block);
        }
    }

    @Override
    public boolean tryToFill(CsvBlock block, int size) throws IOException {
        block.clear(file);
        block.endsFile = text.readUpTo(size, block);
        int usable = usableLength(block, /* atEnd= */ false);
        if (block.endsFile && (usable < block.length || withoutOpenRecord(block) < usable)) {
            return false;
        }
        int cut = usable;
        if (!block.endsFile) {
            cut = block.splitter().maySpanLines(block.bytes, usable)
                    ? recordEnds.last(block.bytes, usable)
                    : LineBreaks.startOf(block.bytes, 0, usable);
        }
        text.cutAt(cut, block);
        return cut > 0;
    }

    private int readAndFindCut(CsvBlock block, int firstSize) throws IOException {
        int size = firstSize;
        boolean atEnd = text.readUpTo(size, block);
        int usable = usableLength(block, atEnd);
        block.endsFile = atEnd;
        int cut = atEnd ? usable : recordEnds.last(block.bytes, usable);
        // A record longer than a block gets one to itself, since the rows of a huge block would take too much memory.
        while (cut == 0 && !atEnd && !text.hasPaused() && size < recordLimit) {
            size = (int) Math.min(2L * size, recordLimit);
            atEnd = text.readUpTo(size, block);
            usable = usableLength(block, atEnd);
            cut = recordEnds.first(block.bytes, usable, atEnd);
            block.endsFile = atEnd && cut == usable;
        }
        return cut == 0 && !atEnd && !text.hasPaused() ? cutOverlongRecord(block, usable) : cut;
    }

    private int withinMaxLines(CsvBlock block, int cut, int maxLines) {
        if (cut <= maxLines) {
            return cut;
        }
        int end = 0;
        for (int lines = 0; lines < maxLines && end < cut; lines++) {
            end = LineBreaks.after(block.bytes, LineBreaks.endOf(block.bytes, end, cut), cut);
        }
        int shorter = end < cut ? recordEnds.firstFrom(end, block.bytes, cut) : cut;
        block.endsFile &= shorter == cut;
        return shorter;
    }

    private int cutOverlongRecord(CsvBlock block, int usable) {
        int firstLine = recordEnds.first(block.bytes, usable, true);
        boolean insideQuotes = usable > 0 && recordEnds.firstIsInsideQuotes();
        if (insideQuotes && firstLine < usable) {
            return firstLine;
        }
        block.fail(new CsvBlock.Fault(0, CsvBlock.Cause.CONTENT, CsvErrors.recordTooLong(recordLimit, insideQuotes)));
        block.endsFile = true;
        return 0;
    }

    /** Leaves out what may be the footer or a total, or half a line end. */
    private int usableLength(CsvBlock block, boolean atEnd) throws IOException {
        int length = atEnd ? withoutOpenRecord(block) : LineBreaks.withoutOpenEnd(block.bytes, block.length);
        if (length > 0 && block.bytes[length - 1] == DOS_END_OF_FILE) {
            length--;
        }
        return options.findsTotal() && file.width() > 1
                ? withoutTotal(block, length, atEnd)
                : LineBreaks.startOfLast(options.skipFooter, block.bytes, length, file.dialect());
    }

    /** A file that is being written ends with a whole line, but that may lie within quotes. */
    private int withoutOpenRecord(CsvBlock block) throws IOException {
        int whole = recordEnds.last(block.bytes, block.length);
        return whole < block.length && file.input().isBeingWritten() ? whole : block.length;
    }

    private int withoutTotal(CsvBlock block, int length, boolean atEnd) throws IOException {
        int last = LineBreaks.startOfLast(1, block.bytes, length, file.dialect());
        TotalRow.moveToLabel(label, block.bytes, last, length, file.dialect());
        if (!RowLabels.isTotal(label.bytes, label.start, label.end)) {
            return length;
        }
        if (atEnd) {
            byte[] line = Arrays.copyOfRange(block.bytes, last, LineBreaks.endOf(block.bytes, last, length));
            if (!file.total().isSum(line, file, options, run)) {
                return length;
            }
            block.skippedTotal = new String(line, StandardCharsets.UTF_8);
        }
        return last;
    }

    private void cutAroundBlankLines(CsvBlock block, int cut, int maxLines) {
        int valueEnd = endOfLastValue(block.bytes, cut);
        if (heldBlankLines > 0 && (valueEnd > 0 || block.fault() != null)) {
            block.endsFile = false;
            text.cutAt(0, block);
            block.clear(file);
            block.length = (int) Math.min(heldBlankLines, maxLines);
            block.reserve(block.length);
            Arrays.fill(block.bytes, 0, block.length, (byte) '\n');
            heldBlankLines -= block.length;
        } else {
            heldBlankLines += LineBreaks.count(block.bytes, valueEnd, cut);
            text.cutAt(cut, block);
            block.length = valueEnd;
        }
    }

    /** Returns the start of the line after the last one that is not blank. */
    private int endOfLastValue(byte[] bytes, int end) {
        int position = end;
        while (position > 0
                && (LineBreaks.isLineEnd(bytes[position - 1]) || file.dialect().isPadding(bytes[position - 1]))) {
            position--;
        }
        return position == 0 ? 0 : LineBreaks.after(bytes, LineBreaks.endOf(bytes, position, end), end);
    }
}
