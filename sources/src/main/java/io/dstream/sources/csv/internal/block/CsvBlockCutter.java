package io.dstream.sources.csv.internal.block;

import io.dstream.Run;
import io.dstream.sources.csv.internal.layout.RowLabels;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.csv.internal.split.RecordEnds;
import io.dstream.sources.internal.io.BlockReader;
import io.dstream.sources.internal.io.DecodedText;
import java.io.IOException;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;

/** Reads the rows of one file, in order, into blocks of whole records. */
final class CsvBlockCutter implements BlockReader.Cutter<CsvBlock> {
    /** Ctrl-Z, which Windows appends when it joins files. */
    private static final byte DOS_END_OF_FILE = 0x1A;

    private final CsvFile file;
    private final CsvOptions options;
    private final Run run;
    private final CsvCell label = new CsvCell();
    private final DecodedText text;
    private final RecordEnds recordEnds;
    private final int blockSize;
    private final int recordLimit;

    /** Bounds the nulls that a block is filled up with, which take memory but no bytes of the file. */
    private final int maxLines;

    // What was read beyond the last cut.
    private byte[] unread = {};
    private int unreadStart;
    private int unreadEnd;

    private boolean drained;

    /** In a file of one column, blank lines that are nulls if a value follows them, and nothing otherwise. */
    private long heldBlankLines;

    /** Takes the number of cells that each row becomes, which is more than its fields if the file lacks columns. */
    CsvBlockCutter(CsvFile file, CsvOptions options, int blockSize, int cellsPerRow, Run run) throws IOException {
        this.file = file;
        this.options = options;
        this.run = run;
        this.blockSize = blockSize;
        this.recordLimit = BlockReader.recordLimit(run);
        boolean fillsUp = cellsPerRow > file.width() || options.padsBadRows() || options.keepEmptyRows;
        this.maxLines = fillsUp ? Math.max(1, blockSize / cellsPerRow) : Integer.MAX_VALUE;
        this.recordEnds = new RecordEnds(file.dialect(), options);
        this.text = DecodedText.open(file.input().open(run), options.encoding, CodingErrorAction.REPLACE);
        try {
            IOUtils.skipFully(text.stream(), file.dataOffset());
        } catch (IOException failure) {
            text.close();
            throw failure;
        }
    }

    @Override
    public void fill(CsvBlock block) throws IOException {
        block.clear(file);
        int cut = withinMaxLines(block, readAndFindCut(block));
        if (file.width() == 1 && !options.keepEmptyRows) {
            cutAroundBlankLines(block, cut);
        } else {
            cutAt(block, cut);
        }
    }

    private int readAndFindCut(CsvBlock block) throws IOException {
        int size = Math.min(blockSize, recordLimit);
        boolean atEnd = readUpTo(size, block);
        int usable = usableLength(block, atEnd);
        block.endsFile = atEnd;
        int cut = atEnd ? usable : recordEnds.last(block.bytes, usable);
        // A record longer than a block gets one to itself, since the rows of a huge block would take too much memory.
        while (cut == 0 && !atEnd && size < recordLimit) {
            size = (int) Math.min(2L * size, recordLimit);
            atEnd = readUpTo(size, block);
            usable = usableLength(block, atEnd);
            cut = recordEnds.first(block.bytes, usable, atEnd);
            block.endsFile = atEnd && cut == usable;
        }
        return cut == 0 && !atEnd ? cutOverlongRecord(block, usable) : cut;
    }

    private int withinMaxLines(CsvBlock block, int cut) {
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
        int length = atEnd ? block.length : LineBreaks.withoutOpenEnd(block.bytes, block.length);
        if (length > 0 && block.bytes[length - 1] == DOS_END_OF_FILE) {
            length--;
        }
        return options.findsTotal() && file.width() > 1
                ? withoutTotal(block, length, atEnd)
                : LineBreaks.startOfLast(options.skipFooter, block.bytes, length, file.dialect());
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

    /** Tells whether the block now reaches the end of the file. */
    private boolean readUpTo(int size, CsvBlock block) throws IOException {
        block.reserve(size);
        int reused = Math.min(unreadEnd - unreadStart, size - block.length);
        System.arraycopy(unread, unreadStart, block.bytes, block.length, reused);
        unreadStart += reused;
        block.length += reused;
        if (!drained && block.length < size) {
            block.length += text.stream().readNBytes(block.bytes, block.length, size - block.length);
            drained = block.length < size;
        }
        return drained && unreadStart == unreadEnd;
    }

    private void cutAt(CsvBlock block, int cut) {
        int count = block.endsFile ? 0 : block.length - cut;
        if (count > unreadStart) {
            int rest = unreadEnd - unreadStart;
            byte[] target = unread.length < count + rest ? new byte[count + rest] : unread;
            System.arraycopy(unread, unreadStart, target, count, rest);
            unread = target;
            unreadStart = count;
            unreadEnd = count + rest;
        }
        unreadStart -= count;
        System.arraycopy(block.bytes, cut, unread, unreadStart, count);
        block.length = cut;
    }

    private void cutAroundBlankLines(CsvBlock block, int cut) {
        int valueEnd = endOfLastValue(block.bytes, cut);
        if (heldBlankLines > 0 && (valueEnd > 0 || block.fault() != null)) {
            block.endsFile = false;
            cutAt(block, 0);
            block.clear(file);
            block.length = (int) Math.min(heldBlankLines, Math.min(blockSize, maxLines));
            block.reserve(block.length);
            Arrays.fill(block.bytes, 0, block.length, (byte) '\n');
            heldBlankLines -= block.length;
        } else {
            heldBlankLines += LineBreaks.count(block.bytes, valueEnd, cut);
            cutAt(block, cut);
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

    @Override
    public void close() {
        text.close();
    }
}
