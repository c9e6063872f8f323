package io.dstream.sources.csv.internal.block;

import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.layout.LayoutConstraints.Header;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.EscapedRecords;
import io.dstream.sources.csv.internal.split.FieldTable;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.csv.internal.split.RecordScanner;
import io.dstream.sources.csv.internal.split.RegularRecords;
import io.dstream.sources.internal.io.DecodedText;
import io.dstream.spi.Diagnostic;

/** Splits blocks into rows and fields, and deals with records that are empty, ragged or broken. One for each worker. */
public final class BlockSplitter {
    /** The marks of a longer block, which is one huge record, could take four times its size. */
    private final int longestOrdinary;

    final CsvDialect dialect;

    private final CsvOptions options;
    private final RecordScanner scanner;
    private final CsvCell cell = new CsvCell();
    private final RegularRecords regular;
    private final EscapedRecords escaped;

    BlockSplitter(CsvFile file, CsvOptions options, int longestOrdinary) {
        this.longestOrdinary = longestOrdinary;
        this.dialect = file.dialect();
        this.options = options;
        this.regular = new RegularRecords(dialect, file.repeated());
        this.scanner = new RecordScanner(dialect);
        this.escaped = new EscapedRecords(dialect);
    }

    /** Starts on another block. */
    void clear() {
        regular.clear();
    }

    /** Does the first part of splitting before the text is cut, since that tells for nothing whether a record may span lines. */
    boolean maySpanLines(byte[] text, int length) {
        return !isTunedFor(length) || regular.mark(text, length) || dialect.hasEscape();
    }

    private boolean isTunedFor(int length) {
        return dialect.isTuned() && length > 0 && length <= longestOrdinary;
    }

    void split(CsvBlock block) {
        byte[] bytes = block.bytes;
        FieldTable table = block.table;
        table.clear(bytes, block.length, block.file.width(), dialect);
        block.badRecords.clear();
        block.firstSeparatorRow = -1;
        block.firstRepeat = -1;
        block.firstSwallower = -1;
        block.lineCount = 0;
        bytes[block.length] = '\n';
        boolean tuned = isTunedFor(block.length);
        if (tuned) {
            regular.start(table, block.length);
        }
        int position = 0;
        while (position < block.length && block.fault() == null) {
            int next = tuned ? addRegular(block, position) : position;
            position = next > position ? next : addIrregular(block, position);
        }
        if (!tuned || !regular.isAscii()) {
            checkEncoding(block);
        }
    }

    private int addRegular(CsvBlock block, int start) {
        int rowsBefore = block.table.rows;
        int next = regular.addRows(start, block.table);
        block.lineCount += block.table.rows - rowsBefore;
        if (next > start && regular.spanningEnd() >= 0) {
            block.lineCount += LineBreaks.count(block.bytes, start, regular.spanningEnd());
            watchForSwallowedRows(block, start, regular.spanningEnd(), block.file.width());
        }
        return next;
    }

    private int addIrregular(CsvBlock block, int start) {
        scanner.scan(block.bytes, start, block.length);
        int lines = LineBreaks.count(block.bytes, start, scanner.next());
        block.lineCount += lines;
        int width = block.file.width();
        int count = scanner.fieldCount();
        if (scanner.isComment()) {
            return scanner.next();
        }
        if (block.file.repeated().include(block.bytes, start, scanner.end())) {
            block.firstRepeat = block.firstRepeat < 0 ? start : block.firstRepeat;
            if (!block.file.repeated().areRows) {
                return scanner.next();
            }
        }
        if (scanner.flaw() != RecordScanner.Flaw.NONE) {
            reject(block, start);
        } else if (dialect.isEmptyFrom(block.bytes, start, block.length)) {
            addEmptyRow(block, start);
        } else if (count > width && !isBlankFrom(width, block)) {
            reject(block, start);
        } else if (count >= (options.header == Header.ABSENT ? width : block.file.namedFields())) {
            if (lines > (scanner.next() > scanner.end() ? 1 : 0)) {
                watchForSwallowedRows(block, start, scanner.end(), count);
            }
            block.table.add(block.bytes, scanner, escaped);
        } else if (options.padsBadRows()) {
            block.badRecords.set(start);
            block.table.add(block.bytes, scanner, escaped);
        } else {
            reject(block, start);
        }
        return scanner.next();
    }

    /** Tells whether the fields from one on hold nothing but spaces, in quotes or not. */
    private boolean isBlankFrom(int firstField, CsvBlock block) {
        int stored = Math.min(scanner.fieldCount(), RecordScanner.MAX_COLUMNS + 1);
        int field = firstField;
        while (field < stored && !dialect.isEmptyFrom(block.bytes, scanner.fieldEnd(field - 1), block.length)) {
            cell.moveTo(block.bytes, scanner.fieldStart(field), scanner.fieldEnd(field), dialect);
            if (!LineBreaks.isBlank(block.bytes, cell.start, cell.end)) {
                return false;
            }
            field++;
        }
        return dialect.isEmptyFrom(block.bytes, scanner.fieldEnd(field - 1), block.length);
    }

    private void watchForSwallowedRows(CsvBlock block, int start, int end, int fields) {
        if (block.firstSwallower < 0 && swallowsRows(block, start, end, fields)) {
            block.firstSwallower = start;
        }
    }

    /** Tells whether each line of a record would be a row without the quotes: as many fields, and as often a digit first. */
    private boolean swallowsRows(CsvBlock block, int start, int end, int fields) {
        byte[] bytes = block.bytes;
        // The comma in the last line of an address has a space after it.
        boolean spacesTell =
                dialect.isSeparatedBy(',') && !block.file.headerText().contains(", ");
        // The last line mostly settles it at a glance.
        if (Words.isDigit(bytes[LineBreaks.startOf(bytes, start, end)]) != Words.isDigit(bytes[start])) {
            return false;
        }
        for (int line = start; line < end; ) {
            int lineEnd = LineBreaks.endOf(bytes, line, end);
            int found = 1;
            for (int position = line; position < lineEnd; position++) {
                boolean isPunctuation = spacesTell && bytes[position + 1] == ' ';
                found += dialect.isSeparatorAt(bytes, position, lineEnd) && !isPunctuation ? 1 : 0;
            }
            if (lineEnd > line && (found != fields || Words.isDigit(bytes[line]) != Words.isDigit(bytes[start]))) {
                return false;
            }
            line = LineBreaks.after(bytes, lineEnd, end);
        }
        return fields > 1;
    }

    private void addEmptyRow(CsvBlock block, int start) {
        boolean hasSeparators = scanner.fieldCount() > 1;
        if (options.keepEmptyRows || (block.file.width() == 1 && !hasSeparators)) {
            block.table.add(block.bytes, scanner, escaped);
        } else if (hasSeparators && block.firstSeparatorRow < 0) {
            block.firstSeparatorRow = start;
        }
    }

    private void reject(CsvBlock block, int start) {
        if (options.dropsBadRows()) {
            block.badRecords.set(start);
            return;
        }
        Diagnostic problem = scanner.flaw() == RecordScanner.Flaw.NONE
                ? CsvErrors.fieldCount(scanner.fieldCount(), block.file, block.bytes[start] == '#')
                : CsvErrors.quote(scanner.flaw(), dialect);
        Diagnostic hint = QuotingDetector.hint(block.bytes, start, scanner.end(), block.file);
        block.fail(new CsvBlock.Fault(start, CsvBlock.Cause.STRUCTURE, Diagnostic.of(problem, hint)));
    }

    private void checkEncoding(CsvBlock block) {
        int invalid = DecodedText.firstInvalid(block.bytes, 0, block.length, block.file.encoding());
        if (invalid < block.length) {
            int start = 0;
            for (scanner.scan(block.bytes, 0, block.length); scanner.next() <= invalid; ) {
                start = scanner.next();
                scanner.scan(block.bytes, start, block.length);
            }
            block.fail(new CsvBlock.Fault(start, CsvBlock.Cause.CONTENT, CsvErrors.encoding(block.file.encoding())));
        }
    }
}
