package io.dstream.sources.csv.internal.infer;

import io.dstream.internal.text.CalendarDay;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.FieldTable;
import io.dstream.sources.csv.internal.split.PlainFields;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.csv.internal.value.DateSpellings;
import io.dstream.sources.csv.internal.value.NumberSpellings;
import io.dstream.sources.internal.infer.ClockTraits;

/** Gathers the evidence of the fields of a block. One for each worker. */
public final class CellClassifier {
    private static final int BOOL = 1;
    private static final int FIRST_ROWS = 16;
    private static final long MICROS_PER_DAY = CalendarDay.MILLIS_PER_DAY * 1000;

    /** Even nanoseconds reach so far from 1970. */
    private static final long DAYS_IN_EVERY_TYPE = 100_000;

    private final NumberSpellings numbers;
    private final DateSpellings dates = new DateSpellings();
    private final CsvCell cell = new CsvCell();

    // The values are not needed, but the loops that read them are then the same as a scan's, and compiled once.
    private long[] integers = {};
    private double[] floats = {};

    public CellClassifier(CsvOptions options) {
        numbers = new NumberSpellings(options);
    }

    public void observe(CsvBlock block, int field, CsvColumnSpec spec, TypeEvidence evidence) {
        FieldTable table = block.table;
        CsvDialect dialect = block.file.dialect();
        PlainFields plain = table.plainFields;
        int plainTraits = NumberSpellings.NOT_A_NUMBER;
        if (spec.nulls().anyGiven() || spec.pattern() != null || evidence.measures != null) {
            plain.declineAll(table, field);
        } else if (readPlainTimes(table, field, dialect)) {
            observeTimes(table, field, spec, evidence, dialect);
            return;
        } else {
            plainTraits = readPlainNumbers(table, field, firstTraits(table, field, evidence, dialect), dialect);
        }
        observeDeclined(table, field, spec, evidence, plainTraits, dialect);
    }

    /** If the first row has an ISO date, finds the rows that are spelt like it, and tells whether all those have its traits. */
    private boolean readPlainTimes(FieldTable table, int field, CsvDialect dialect) {
        if (table.rows == 0) {
            return false;
        }
        cell.moveTo(table, 0, field, dialect);
        if (!dates.time.parseIso(cell.bytes, cell.start, cell.end)) {
            return false;
        }
        long[] values = integers(table);
        PlainFields plain = table.plainFields.of(table, field);
        if (dates.time.hasClock()) {
            plain.readTimestamps(dates.time.hasOffset(), values);
        } else {
            plain.readDates(values);
        }
        long farthest = dates.time.hasClock() ? DAYS_IN_EVERY_TYPE * MICROS_PER_DAY : DAYS_IN_EVERY_TYPE;
        return (plain.declinedCount() == 0 || plain.declinedRow(0) > 0) && areWithin(farthest, values, table.rows);
    }

    /** The magnitude of a declined value is negative. */
    private static boolean areWithin(long farthest, long[] values, int count) {
        boolean areWithin = true;
        for (int row = 0; row < count; row++) {
            areWithin &= Math.abs(values[row]) <= farthest;
        }
        return areWithin;
    }

    private void observeTimes(
            FieldTable table, int field, CsvColumnSpec spec, TypeEvidence evidence, CsvDialect dialect) {
        PlainFields plain = table.plainFields;
        cell.moveTo(table, 0, field, dialect);
        observeCell(0, table.rows - plain.declinedCount(), spec, evidence, dialect);
        for (int index = 0; index < plain.declinedCount(); index++) {
            cell.moveTo(table, plain.declinedRow(index), field, dialect);
            observeCell(plain.declinedRow(index), 1, spec, evidence, dialect);
        }
    }

    private long[] integers(FieldTable table) {
        integers = integers.length < table.rows ? new long[table.recordStarts.length] : integers;
        return integers;
    }

    private void observeDeclined(
            FieldTable table,
            int field,
            CsvColumnSpec spec,
            TypeEvidence evidence,
            int plainTraits,
            CsvDialect dialect) {
        PlainFields plain = table.plainFields;
        int plainRows = table.rows - plain.declinedCount();
        int firstPlainRow = 0;
        for (int index = 0; index < plain.declinedCount(); index++) {
            int row = plain.declinedRow(index);
            firstPlainRow += row == firstPlainRow ? 1 : 0;
            if (plainRows == 0 && evidence.isPlainlyText()) {
                evidence.count(
                        row,
                        plain.declinedCount() - index,
                        0,
                        NumberSpellings.NOT_A_NUMBER,
                        DateSpellings.NOT_A_DATE,
                        ClockTraits.NOT_A_CLOCK);
                return;
            }
            if (table.start(row) < table.end(row)) {
                cell.moveTo(table, row, field, dialect);
                observeCell(row, 1, spec, evidence, dialect);
            }
        }
        if (plainRows > 0) {
            evidence.count(firstPlainRow, plainRows, 0, plainTraits, DateSpellings.NOT_A_DATE, ClockTraits.NOT_A_CLOCK);
        }
    }

    /** Returns the traits of the column's numbers so far, or of those in the first rows if it has had none. */
    private int firstTraits(FieldTable table, int field, TypeEvidence evidence, CsvDialect dialect) {
        int traits = evidence.numbers.traits;
        for (int row = 0;
                evidence.numbers.traits == TypeEvidence.ALL_TRAITS && row < Math.min(table.rows, FIRST_ROWS);
                row++) {
            cell.moveTo(table, row, field, dialect);
            int ofCell = numbers.traits(cell, NumberSpellings.EITHER_WAY, dialect);
            traits &= ofCell == NumberSpellings.NOT_A_NUMBER ? traits : ofCell;
        }
        return traits;
    }

    /** Finds the numbers whose traits are evident or can no longer matter, and returns those traits. */
    private int readPlainNumbers(FieldTable table, int field, int known, CsvDialect dialect) {
        boolean point = (known & NumberSpellings.POINT) != 0;
        boolean comma = (known & NumberSpellings.COMMA) != 0;
        boolean isFraction = point != comma && (known & (NumberSpellings.ONLY_OF_INTEGERS | NumberSpellings.LIST)) == 0;
        if (isFraction && !(comma && dialect.isSeparatedBy(','))) {
            floats = floats.length < table.rows ? new double[table.recordStarts.length] : floats;
            table.plainFields.of(table, field).readFloats((byte) (point ? '.' : ','), floats);
            return known;
        }
        boolean natural = (known & NumberSpellings.NATURAL) != 0;
        long largest = (known & NumberSpellings.SAFE) != 0 ? Doubles.LARGEST_SAFE : Long.MAX_VALUE;
        table.plainFields.of(table, field).readIntegers(natural ? 0 : -largest, largest, integers(table));
        return known & numbers.traitsOfSmallNatural(dialect);
    }

    /** Counts the cell for so many rows, from its own on. */
    private void observeCell(int row, int count, CsvColumnSpec spec, TypeEvidence evidence, CsvDialect dialect) {
        if (spec.declaredType() != null) {
            cell.trim();
        }
        if (spec.nulls().isNull(cell)) {
            evidence.hasNullWords |= !cell.isEmpty() && !spec.nulls().isGiven(cell);
            return;
        }
        int asDate = dates.traits(cell, spec.pattern());
        // Only a user's pattern, such as yyyyMMdd, can make a date of a number.
        boolean mayBeNumber = asDate == DateSpellings.NOT_A_DATE || spec.pattern() != null;
        int asNumber = mayBeNumber ? numbers.traits(cell, NumberSpellings.EITHER_WAY, dialect) : 0;
        int asBool = isBool(cell) ? BOOL : 0;
        int asClock = ClockTraits.traits(cell.bytes, cell.start, cell.end, dates.time);
        evidence.count(row, count, asBool, asNumber, asDate, asClock);
        if ((asBool | asNumber | asDate | asClock) == 0) {
            evidence.countStray(cell);
        } else if (evidence.measures != null) {
            numbers.measure(cell, evidence.measures);
        }
    }

    public static boolean isBool(CsvCell cell) {
        return Words.spells(cell.bytes, cell.start, cell.end, "true")
                || Words.spells(cell.bytes, cell.start, cell.end, "false");
    }
}
