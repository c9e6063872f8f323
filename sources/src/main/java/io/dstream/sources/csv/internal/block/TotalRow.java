package io.dstream.sources.csv.internal.block;

import io.dstream.Run;
import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.layout.RowLabels;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.csv.internal.split.RecordScanner;
import io.dstream.sources.internal.block.StreamCursor;
import io.dstream.sources.internal.block.TextBlock;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether the last row of a file is the sum of the others. That takes a pass of its own, so that the answer
 * does not depend on what a run reads, and so that a file whose last row is not called a total pays nothing.
 */
public final class TotalRow {
    private static final int BLOCK_SIZE = 1 << 16;

    private @Nullable Boolean isSum;
    private boolean isEstimate;

    /** Moves a cell to the label of the line at a position, which is its first field with text. */
    public static void moveToLabel(CsvCell cell, byte[] bytes, int lineStart, int end, CsvDialect dialect) {
        int start = dialect.skipEmptyFields(bytes, lineStart, end);
        int stop = start;
        while (stop < end && !LineBreaks.isLineEnd(bytes[stop]) && !dialect.isSeparatorAt(bytes, stop, end)) {
            stop++;
        }
        cell.moveTo(bytes, start, stop, dialect);
    }

    /** Takes the last line of the file, without its line end, and makes the pass the first time only. */
    synchronized boolean isSum(byte[] line, CsvFile file, CsvOptions options, Run run) throws IOException {
        if (isSum == null) {
            isSum = check(line, file, options, run);
        }
        return isSum;
    }

    /** Tells whether only the start of the file could be added up, because it is a pipe that was not kept. */
    public synchronized boolean isEstimate() {
        return isEstimate;
    }

    /** {@code Total sales} may be one of the rows that {@code Total} adds up, but not one of those of {@code Total costs}. */
    private static boolean isAnotherTotal(CsvCell label, boolean lastIsBare) {
        return lastIsBare
                ? RowLabels.isBareTotal(label.bytes, label.start, label.end)
                : RowLabels.isTotal(label.bytes, label.start, label.end);
    }

    private boolean check(byte[] line, CsvFile file, CsvOptions options, Run run) throws IOException {
        CsvDialect dialect = file.dialect();
        RecordScanner scanner = new RecordScanner(dialect);
        CsvCell label = new CsvCell();
        byte[] total = Arrays.copyOf(line, line.length + Words.COPY_ROOM);
        moveToLabel(label, total, 0, line.length, dialect);
        // Quotes that the rest of the file does without say that the label is a value.
        boolean needsQuotes = label.quoted;
        boolean isBare = RowLabels.isBareTotal(total, label.start, label.end);
        if (needsQuotes && file.hasHeader() && file.headerText().charAt(0) != dialect.quote) {
            return false;
        }
        scanner.scan(total, 0, line.length);
        ColumnSums sums = new ColumnSums(total, scanner, dialect, options);
        CsvOptions allRows = options.copy();
        allRows.keepAllRows = true;
        CsvBlock block = new CsvBlock(file, allRows, BLOCK_SIZE);
        boolean isReached = false;
        try (StreamCursor text = new StreamCursor(file.openRows(options, run))) {
            CsvBlockCutter cutter = new CsvBlockCutter(file, text, allRows, file.width(), run);
            while (!block.endsFile && !sums.isEmpty()) {
                cutter.fill(block, Math.min(BLOCK_SIZE, TextBlock.recordLimit(run)));
                byte[] bytes = block.bytes;
                for (int start = 0; start < block.length; start = scanner.next()) {
                    scanner.scan(bytes, start, block.length);
                    moveToLabel(label, bytes, start, scanner.end(), dialect);
                    if (scanner.isComment()
                            || dialect.isEmptyFrom(bytes, start, block.length)
                            || file.repeated().include(bytes, start, scanner.end())) {
                        continue;
                    }
                    if (!isReached && Arrays.equals(bytes, start, scanner.end(), line, 0, line.length)) {
                        isReached = true;
                    } else if (isReached
                            || isAnotherTotal(label, isBare)
                            || (needsQuotes && bytes[label.start - (label.quoted ? 1 : 0)] != dialect.quote)) {
                        return false;
                    } else {
                        sums.add(bytes, scanner);
                    }
                }
            }
        } catch (IOException pastWhatIsKept) {
            if (!file.input().isSpooled()) {
                throw pastWhatIsKept;
            }
            isEstimate = true;
            return sums.couldAgree();
        }
        return isReached && sums.agree();
    }
}
