package io.dstream.sources.csv;

import io.dstream.ColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import io.dstream.ValueParser;
import io.dstream.sources.inference.Clocks;
import io.dstream.text.TimeParser;

/** Reads dates, times of day, timestamps, instants, durations and bools. */
final class TimeOrBoolReader extends ColumnReader {
    private final LongColumnBuffer buffer;
    private final ValueParser value;
    private final DateSpellings dates = new DateSpellings();
    private final boolean isoFirst;

    /** A declared date may be written with a clock at midnight, but then an inferred one would be a timestamp. */
    private final boolean refusesClock;

    private boolean sawEndOfDay;

    TimeOrBoolReader(ColumnSpec spec, Reading reading) {
        super(spec, reading);
        buffer = new LongColumnBuffer(reading.type());
        value = new ValueParser(reading.type());
        isoFirst = reading.isCalendar()
                && reading.spelling() != Spelling.PATTERN
                && !spec.nulls().anyGiven();
        refusesClock = reading.type().kind() == Type.Kind.DATE && !reading.declared();
    }

    @Override
    ColumnBuffer buffer() {
        return buffer;
    }

    @Override
    void readField(FieldTable table, int field, Dialect dialect) {
        long[] out = buffer.resize(table.rows);
        for (int row = 0; row < table.rows; row++) {
            int start = table.start(row, field);
            int inset = table.inset(start);
            boolean isIso = isoFirst
                    && dates.time.parseIso(table.bytes, start + inset, table.end(row, field) - inset)
                    && takeTime();
            if (!isIso && moveToValue(table, row, field, dialect) && !readCell()) {
                misfit(row);
            }
            out[row] = value.longValue();
        }
    }

    private boolean readCell() {
        if (reading.isCalendar()) {
            return dates.parse(cell, reading.spelling(), spec.pattern()) && takeTime();
        }
        if (reading.type().kind() == Type.Kind.TIME) {
            return readTimeOfDay();
        }
        return (reading.declared() || Classifier.isBool(cell)) && value.parse(cell.bytes, cell.start, cell.end);
    }

    private boolean readTimeOfDay() {
        TimeParser time = dates.time;
        if (!time.parseTimeOfDay(cell.bytes, cell.start, cell.end) || !(reading.declared() || time.isSurelyClock())) {
            return false;
        }
        sawEndOfDay |= reading.declared() && Clocks.wrapEndOfDay(time);
        return value.take(time) && reading.type().holds(value.longValue());
    }

    @Override
    void tell(ValueNotices notices, Block block) {
        if (sawEndOfDay) {
            notices.add(ValueNotices.Cause.END_OF_DAY, spec, Clocks.END_OF_DAY);
        }
    }

    private boolean takeTime() {
        if (reading.doubt() == Reading.Doubt.TIMES_CUT) {
            dates.time.cutToMicroseconds();
        }
        return !(refusesClock && dates.time.hasClock()) && value.take(dates.time);
    }
}
