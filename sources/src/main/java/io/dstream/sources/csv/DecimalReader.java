package io.dstream.sources.csv;

import io.dstream.Decimals;
import io.dstream.Type;
import io.dstream.text.Int128;
import io.dstream.text.NumberParser;
import io.dstream.text.PlainNumbers;

/** Reads the decimals that were inferred for fractions with more digits than a float keeps. */
final class DecimalReader extends AppendingReader {
    private final NumberSpellings spellings;
    private final Int128 unscaled = new Int128();

    DecimalReader(ColumnSpec spec, Reading reading, CsvOptions options) {
        super(spec, reading);
        spellings = new NumberSpellings(options);
    }

    /** Zeros at the end count, since the scale is that of the longest fraction as it is written. */
    @Override
    boolean appendCell(Dialect dialect) {
        Type type = reading.type();
        boolean fits = readPlain(type) || readSpelt(type, dialect);
        if (fits) {
            Decimals.append(unscaled.high(), unscaled.low(), buffer());
        }
        return fits;
    }

    private boolean readPlain(Type type) {
        return reading.spelling() == Spelling.POINT
                && !cell.isEmpty()
                && PlainNumbers.parseDecimal(cell.bytes, cell.start, cell.end, (byte) '.', type.scale(), unscaled)
                && unscaled.fitsDigits(type.precision());
    }

    private boolean readSpelt(Type type, Dialect dialect) {
        NumberParser number = spellings.parserOf(reading.spelling());
        return (spellings.traits(cell, reading.required(), dialect) & reading.required()) == reading.required()
                && number.places() <= type.scale()
                && number.fitsDecimal(type.precision(), type.scale(), unscaled);
    }
}
