package io.dstream.sources.csv;

import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.Type;
import io.dstream.text.Int128;
import io.dstream.text.NumberParser;

/** Reads the decimals that were inferred for fractions with more digits than a float keeps. */
final class DecimalReader extends ColumnReader {
    private final ColumnBuffer buffer;
    private final NumberSpellings spellings;
    private final Int128 unscaled = new Int128();

    DecimalReader(ColumnSpec spec, Reading reading, CsvOptions options) {
        super(spec, reading);
        buffer = ColumnBuffer.of(reading.type());
        spellings = new NumberSpellings(options);
    }

    @Override
    ColumnBuffer buffer() {
        return buffer;
    }

    @Override
    void readField(FieldTable table, int field, Dialect dialect) {
        buffer.clear();
        for (int row = 0; row < table.rows; row++) {
            cell.moveTo(table, row, field, dialect);
            if (spec.nulls().isNull(cell)) {
                buffer.appendNull();
            } else if (readCell(dialect)) {
                Decimals.append(unscaled.high(), unscaled.low(), buffer);
            } else {
                buffer.appendNull();
                misfit(row);
            }
        }
    }

    /** Zeros at the end count, since the scale is that of the longest fraction as it is written. */
    private boolean readCell(Dialect dialect) {
        Type type = reading.type();
        NumberParser number = spellings.parserOf(reading.spelling());
        return (spellings.traits(cell, reading.required(), dialect) & reading.required()) == reading.required()
                && number.places() <= type.scale()
                && number.fitsDecimal(type.precision(), type.scale(), unscaled);
    }
}
