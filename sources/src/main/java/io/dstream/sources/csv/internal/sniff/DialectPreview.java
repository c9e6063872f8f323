package io.dstream.sources.csv.internal.sniff;

import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.infer.CellClassifier;
import io.dstream.sources.csv.internal.layout.LayoutSample;
import io.dstream.sources.csv.internal.layout.SampledField;
import io.dstream.sources.csv.internal.layout.SampledField.Kind;
import io.dstream.sources.csv.internal.layout.SampledLine;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.EscapedRecords;
import io.dstream.sources.csv.internal.split.FieldTable;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.csv.internal.split.RecordScanner;
import io.dstream.sources.csv.internal.split.RepeatedLines;
import io.dstream.sources.csv.internal.value.DateSpellings;
import io.dstream.sources.csv.internal.value.NullWords;
import io.dstream.sources.csv.internal.value.NumberSpellings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The first records of a file as one dialect splits them, from which its layout is chosen. */
final class DialectPreview implements LayoutSample {
    private static final int MAX_ROWS = 100;

    /** Leading lines that start with {@code #} do not count as rows, up to this many. */
    private static final int MAX_COMMENTS = 5000;

    final CsvDialect dialect;

    /** The records that are neither empty nor comments by the user's word. */
    final List<Row> rows = new ArrayList<>();

    private final byte[] bytes;
    private final int end;
    private final RecordScanner scanner;
    private final CsvCell cell = new CsvCell();
    private final NumberSpellings numbers;
    private final DateSpellings dates = new DateSpellings();
    private final NullWords nulls;
    private final CsvOptions options;
    private int comments;

    DialectPreview(byte[] bytes, int end, boolean isWholeFile, CsvDialect dialect, CsvOptions options) {
        this.bytes = bytes;
        this.end = end;
        this.dialect = dialect;
        this.options = options;
        this.scanner = new RecordScanner(dialect);
        this.numbers = new NumberSpellings(options);
        this.nulls = new NullWords(options.nullTexts);
        boolean afterEmptyRow = false;
        for (int position = 0; position < end && rowsBelowComments() < MAX_ROWS; position = scanner.next()) {
            scanner.scan(bytes, position, end);
            if (!isWholeFile && !scanner.isCompleteBefore(end)) {
                break;
            }
            if (dialect.isEmptyFrom(bytes, position, end)) {
                afterEmptyRow = true;
            } else if (!scanner.isComment()) {
                comments += bytes[position] == '#' && comments == rows.size() && comments < MAX_COMMENTS ? 1 : 0;
                rows.add(new Row(position, afterEmptyRow));
                afterEmptyRow = false;
            }
        }
    }

    int rowsBelowComments() {
        return rows.size() - comments;
    }

    @Override
    public String separator() {
        return dialect.name();
    }

    @Override
    public List<Row> lines() {
        return rows;
    }

    final class Row extends SampledLine {
        final int start;

        /** Where its text ends, before the line end. */
        final int stop;

        final int next;
        final RecordScanner.Flaw flaw;

        private final int fields;
        private final boolean afterEmptyRow;
        private int filled;
        private int reach;

        private Row(int start, boolean afterEmptyRow) {
            this.start = start;
            this.stop = scanner.end();
            this.next = scanner.next();
            this.fields = scanner.fieldCount();
            this.flaw = scanner.flaw();
            this.afterEmptyRow = afterEmptyRow;
            for (int field = 0; field < Math.min(fields, RecordScanner.MAX_COLUMNS); field++) {
                moveTo(field);
                if (!LineBreaks.isBlank(bytes, cell.start, cell.end)) {
                    filled++;
                    reach = field + 1;
                }
            }
        }

        @Override
        public int fields() {
            return fields;
        }

        @Override
        public int filled() {
            return filled;
        }

        @Override
        public int reach() {
            return reach;
        }

        @Override
        public boolean isSound() {
            return flaw == RecordScanner.Flaw.NONE;
        }

        @Override
        public boolean followsEmptyRow() {
            return afterEmptyRow;
        }

        @Override
        public boolean isMarked() {
            return bytes[start] == '#';
        }

        @Override
        public boolean repeats(SampledLine other) {
            Row row = (Row) other;
            return Arrays.equals(bytes, RepeatedLines.afterMark(bytes, start, stop), stop, bytes, row.start, row.stop);
        }

        @Override
        protected List<SampledField> readTokens() {
            scanner.scan(bytes, start, end);
            List<SampledField> tokens = new ArrayList<>();
            for (int field = 0; field < Math.min(fields, MAX_TOKENS); field++) {
                int fieldStart = scanner.fieldStart(field);
                boolean isPadded =
                        bytes[fieldStart] == ' ' || (field > 0 && dialect.isWideGapAt(bytes, fieldStart - 1));
                tokens.add(new SampledField(moveTo(field).text(), kindOf(cell), cell.quoted, isPadded));
            }
            return tokens;
        }

        /** Returns how often a line of one field holds a character, or 0 if it is in quotes. */
        long countBare(char character) {
            return bytes[start] == dialect.quote
                    ? 0
                    : IntStream.range(start, stop)
                            .filter(at -> bytes[at] == character)
                            .count();
        }

        byte[] spelling() {
            return Arrays.copyOfRange(bytes, start, stop);
        }

        List<String> texts() {
            scanner.scan(bytes, start, end);
            FieldTable table = new FieldTable();
            table.clear(bytes, scanner.next(), fields, dialect);
            table.add(bytes, scanner, new EscapedRecords(dialect));
            List<String> texts = new ArrayList<>();
            for (int field = 0; field < fields; field++) {
                cell.moveTo(table, 0, field, dialect);
                texts.add(cell.text());
            }
            return texts;
        }
    }

    private CsvCell moveTo(int field) {
        cell.moveTo(bytes, scanner.fieldStart(field), scanner.fieldEnd(field), dialect);
        cell.trim();
        return cell;
    }

    private Kind kindOf(CsvCell value) {
        if (nulls.isNull(value)) {
            return value.isEmpty() ? Kind.EMPTY : Kind.MISSING;
        }
        int digits = 0;
        int points = 0;
        for (int position = value.start; position < value.end; position++) {
            digits += Words.isDigit(bytes[position]) ? 1 : 0;
            points += bytes[position] == '.' ? 1 : 0;
        }
        // This runs at the start of every job, before anything is compiled, so the common fields skip the parsers.
        if (digits == 0) {
            return CellClassifier.isBool(value) ? Kind.BOOL : Kind.TEXT;
        }
        if ((points <= 1 && digits + points == value.end - value.start)
                || numbers.traits(value, NumberSpellings.EITHER_WAY, dialect) != NumberSpellings.NOT_A_NUMBER) {
            return Kind.NUMBER;
        }
        return dates.traits(value, options.datePattern) == DateSpellings.NOT_A_DATE ? Kind.TEXT : Kind.DATE;
    }
}
