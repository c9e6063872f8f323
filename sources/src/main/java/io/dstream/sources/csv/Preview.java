package io.dstream.sources.csv;

import java.util.ArrayList;
import java.util.List;

/** The first records of a file as one dialect splits them, for finding the separator and the header. */
final class Preview {
    private static final int MAX_ROWS = 100;

    final Dialect dialect;

    /** The records that are neither empty nor comments. */
    final List<Row> rows = new ArrayList<>();

    private final byte[] bytes;
    private final int end;
    private final RecordScanner scanner;
    private final Cell cell = new Cell();
    private final NumberSpellings numbers;
    private final DateSpellings dates = new DateSpellings();

    Preview(byte[] bytes, int end, boolean isWholeFile, Dialect dialect, CsvOptions options) {
        this.bytes = bytes;
        this.end = end;
        this.dialect = dialect;
        this.scanner = new RecordScanner(dialect);
        this.numbers = new NumberSpellings(options);
        boolean afterEmptyRow = false;
        for (int position = 0; position < end && rows.size() < MAX_ROWS; position = scanner.next()) {
            scanner.scan(bytes, position, end);
            if (!isWholeFile && !scanner.isCompleteBefore(end)) {
                break;
            }
            if (dialect.isEmptyFrom(bytes, position, end)) {
                afterEmptyRow = true;
            } else if (!scanner.isComment()) {
                rows.add(new Row(position, afterEmptyRow));
                afterEmptyRow = false;
            }
        }
    }

    /** One record. */
    final class Row {
        final int start;
        final int next;
        final int fields;
        final RecordScanner.Flaw flaw;
        final boolean afterEmptyRow;

        /** How many fields have text. */
        final int filled;

        /** How many fields there are up to the last with text. */
        final int reach;

        private Row(int start, boolean afterEmptyRow) {
            this.start = start;
            this.next = scanner.next();
            this.fields = scanner.fieldCount();
            this.flaw = scanner.flaw();
            this.afterEmptyRow = afterEmptyRow;
            int withText = 0;
            int last = -1;
            for (int field = 0; field < storedFields(); field++) {
                if (!moveTo(field).isEmpty()) {
                    withText++;
                    last = field;
                }
            }
            filled = withText;
            reach = last + 1;
        }

        private int storedFields() {
            return Math.min(fields, RecordScanner.MAX_COLUMNS);
        }

        boolean isSound() {
            return flaw == RecordScanner.Flaw.NONE;
        }

        /** Tells whether this would be a good row under a header. */
        boolean fitsUnder(Row header) {
            return isSound() && fields >= header.reach && reach <= header.fields;
        }

        /** Returns how many fields are numbers or dates. */
        int countValues() {
            scanner.scan(bytes, start, end);
            int count = 0;
            for (int field = 0; field < storedFields(); field++) {
                count += isValue(moveTo(field)) ? 1 : 0;
            }
            return count;
        }

        /** Tells whether each field up to the last has text that is no number, date or word for null. */
        boolean isAllNames() {
            scanner.scan(bytes, start, end);
            for (int field = 0; field < Math.min(reach, storedFields()); field++) {
                Cell name = moveTo(field);
                if (name.isEmpty() || NullWords.isCommon(bytes, name.start, name.end) || isValue(name)) {
                    return false;
                }
            }
            return true;
        }

        boolean startsWithText() {
            scanner.scan(bytes, start, end);
            return !moveTo(0).isEmpty();
        }

        /** Tells whether each field that holds a comma is a number. */
        boolean hasCommasOnlyInNumbers() {
            scanner.scan(bytes, start, end);
            for (int field = 0; field < storedFields(); field++) {
                if (moveTo(field).text().contains(",") && !isValue(cell)) {
                    return false;
                }
            }
            return true;
        }

        /** Returns the text of the fields. */
        List<String> texts() {
            scanner.scan(bytes, start, end);
            FieldTable table = new FieldTable();
            table.clear(bytes, fields, dialect.quote);
            UnivocityFields univocity = dialect.isTuned() ? null : new UnivocityFields(dialect, fields);
            table.add(bytes, scanner, univocity);
            List<String> texts = new ArrayList<>();
            for (int field = 0; field < fields; field++) {
                cell.moveTo(table, 0, field, dialect);
                texts.add(cell.text());
            }
            return texts;
        }
    }

    private Cell moveTo(int field) {
        cell.moveTo(bytes, scanner.fieldStart(field), scanner.fieldEnd(field), dialect);
        return cell;
    }

    private boolean isValue(Cell value) {
        return numbers.traits(value, NumberSpellings.EITHER_WAY, dialect) != NumberSpellings.NOT_A_NUMBER
                || dates.traits(value, null) != DateSpellings.NOT_A_DATE;
    }
}
