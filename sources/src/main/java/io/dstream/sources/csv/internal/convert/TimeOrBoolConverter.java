package io.dstream.sources.csv.internal.convert;

import io.dstream.ColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.TimeParser;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.infer.CellClassifier;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.FieldTable;
import io.dstream.sources.csv.internal.split.PlainFields;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.ColumnSpelling;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.csv.internal.value.DateSpellings;
import io.dstream.sources.internal.infer.ClockTraits;

/** Reads dates, times of day, timestamps, instants, durations and bools. */
final class TimeOrBoolConverter extends FieldConverter {
    private final LongColumnBuffer buffer;
    private final ValueParser value;
    private final DateSpellings dates = new DateSpellings();

    /** A declared date may be written with a clock at midnight, but then an inferred one would be a timestamp. */
    private final boolean refusesClock;

    private boolean sawEndOfDay;

    TimeOrBoolConverter(CsvColumnSpec spec, ColumnFormat format) {
        super(spec, format);
        buffer = new LongColumnBuffer(format.type());
        value = new ValueParser(format.type());
        refusesClock = format.type().kind() == Type.Kind.DATE && !format.declared();
    }

    @Override
    ColumnBuffer buffer() {
        return buffer;
    }

    @Override
    void readField(FieldTable table, int field, CsvDialect dialect) {
        long[] out = buffer.resize(table.rows);
        PlainFields plain = table.plainFields;
        readPlain(table, field, out);
        spec.nulls().declineGiven(plain);
        for (int index = 0; index < plain.declinedCount(); index++) {
            int row = plain.declinedRow(index);
            if (moveToValue(table, row, field, dialect) && !readCell()) {
                misfit(row);
            }
            out[row] = value.longValue();
        }
    }

    private void readPlain(FieldTable table, int field, long[] out) {
        PlainFields plain = table.plainFields;
        Type.Kind kind = format.type().kind();
        ColumnSpelling spelling = format.spelling();
        if (spelling == ColumnSpelling.PATTERN) {
            plain.declineAll(table, field);
        } else if (kind == Type.Kind.BOOL) {
            plain.of(table, field).readBools(out);
        } else if (kind == Type.Kind.DATE && spelling == ColumnSpelling.PLAIN) {
            plain.of(table, field).readDates(out);
        } else if (kind == Type.Kind.DATE) {
            plain.of(table, field).readDatesWithYearLast(spelling == ColumnSpelling.MONTH_FIRST, out);
        } else if (!format.isCalendar() || format.type().unit() != TickUnit.MICROS) {
            plain.declineAll(table, field);
        } else if (kind == Type.Kind.TIMESTAMP && spelling != ColumnSpelling.PLAIN) {
            plain.of(table, field).readTimestampsWithYearLast(spelling == ColumnSpelling.MONTH_FIRST, out);
        } else {
            plain.of(table, field).readTimestamps(kind == Type.Kind.INSTANT, out);
        }
    }

    private boolean readCell() {
        if (format.isCalendar()) {
            return dates.parse(cell, format.spelling(), spec.pattern()) && takeTime();
        }
        if (format.type().kind() == Type.Kind.TIME) {
            return readTimeOfDay();
        }
        return (format.declared() || CellClassifier.isBool(cell)) && value.parse(cell.bytes, cell.start, cell.end);
    }

    private boolean readTimeOfDay() {
        TimeParser time = dates.time;
        if (!time.parseTimeOfDay(cell.bytes, cell.start, cell.end) || !(format.declared() || time.isSurelyClock())) {
            return false;
        }
        sawEndOfDay |= format.declared() && ClockTraits.wrapEndOfDay(time);
        return value.take(time) && format.type().holds(value.longValue());
    }

    @Override
    public void tell(ValueObserver notices, CsvBlock block) {
        if (sawEndOfDay) {
            notices.add(ValueObserver.Cause.END_OF_DAY, spec, ClockTraits.END_OF_DAY);
        }
    }

    private boolean takeTime() {
        if (format.doubt() == ColumnFormat.Doubt.TIMES_CUT) {
            dates.time.cutToMicroseconds();
        }
        return !(refusesClock && dates.time.hasClock()) && value.take(dates.time);
    }
}
