package io.dstream.sources.csv;

import io.dstream.Decimals;
import io.dstream.Type;
import io.dstream.text.Int128;
import io.dstream.text.NumberParser;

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
        NumberParser number = spellings.parserOf(reading.spelling());
        boolean fits = (spellings.traits(cell, reading.required(), dialect) & reading.required()) == reading.required()
                && number.places() <= type.scale()
                && number.fitsDecimal(type.precision(), type.scale(), unscaled);
        if (fits) {
            Decimals.append(unscaled.high(), unscaled.low(), buffer());
        }
        return fits;
    }
}
