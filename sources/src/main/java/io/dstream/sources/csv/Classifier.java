package io.dstream.sources.csv;

import io.dstream.text.PlainNumbers;
import io.dstream.text.Words;

/** Gathers the evidence of the fields of a block. One for each worker. */
final class Classifier {
    private static final int BOOL = 1;

    private final NumberSpellings numbers;
    private final DateSpellings dates = new DateSpellings();
    private final Cell cell = new Cell();

    Classifier(CsvOptions options) {
        numbers = new NumberSpellings(options);
    }

    void observe(Block block, int field, ColumnSpec spec, Evidence evidence) {
        FieldTable table = block.table;
        Dialect dialect = block.file.dialect();
        boolean onlyOrdinaryRules = !spec.nulls().anyGiven() && spec.pattern() == null;
        for (int row = 0; row < table.rows; row++) {
            int start = table.start(row, field);
            int end = table.end(row, field);
            if (start >= end) {
                continue;
            }
            int traits = onlyOrdinaryRules ? plainTraits(table.bytes, start, end, evidence.numbers, dialect) : 0;
            if (traits == NumberSpellings.NOT_A_NUMBER) {
                cell.moveTo(table.bytes, start, end, dialect);
                observeCell(row, spec, evidence, dialect);
            } else {
                count(evidence, row, 0, traits, DateSpellings.NOT_A_DATE);
            }
        }
    }

    /** A shortcut for numbers whose traits are evident, or can no longer matter. */
    private int plainTraits(byte[] bytes, int start, int end, Evidence.Family known, Dialect dialect) {
        boolean point = known.has(NumberSpellings.POINT);
        if (known.has(NumberSpellings.POINT_INTEGER | NumberSpellings.COMMA_INTEGER | NumberSpellings.NATURAL)
                || point == known.has(NumberSpellings.COMMA)) {
            long value = PlainNumbers.parseLong(bytes, start, end);
            return value == PlainNumbers.DECLINED
                    ? NumberSpellings.NOT_A_NUMBER
                    : numbers.traitsOfPlain(value, dialect);
        }
        double value = PlainNumbers.parseDouble(bytes, start, end, (byte) (point ? '.' : ','));
        return Double.isNaN(value) ? NumberSpellings.NOT_A_NUMBER : known.traits;
    }

    private void observeCell(int row, ColumnSpec spec, Evidence evidence, Dialect dialect) {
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
        count(evidence, row, isBool(cell) ? BOOL : 0, asNumber, asDate);
    }

    private static void count(Evidence evidence, int row, int asBool, int asNumber, int asDate) {
        evidence.values++;
        evidence.bools.count(asBool, row);
        evidence.numbers.count(asNumber, row);
        evidence.dates.count(asDate, row);
    }

    static boolean isBool(Cell cell) {
        return Words.spells(cell.bytes, cell.start, cell.end, "true")
                || Words.spells(cell.bytes, cell.start, cell.end, "false");
    }
}
