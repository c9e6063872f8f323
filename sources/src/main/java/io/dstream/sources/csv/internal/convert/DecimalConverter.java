package io.dstream.sources.csv.internal.convert;

import io.dstream.Decimals;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.internal.text.NumberParser;
import io.dstream.internal.text.PlainNumbers;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.ColumnSpelling;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.csv.internal.value.NumberSpellings;

/** Reads the decimals that were inferred for fractions with more digits than a float keeps. */
final class DecimalConverter extends AppendingConverter {
    private final NumberSpellings spellings;
    private final Int128 unscaled = new Int128();

    DecimalConverter(CsvColumnSpec spec, ColumnFormat format, CsvOptions options) {
        super(spec, format);
        spellings = new NumberSpellings(options);
    }

    /** Zeros at the end count, since the scale is that of the longest fraction as it is written. */
    @Override
    boolean appendCell(CsvDialect dialect) {
        Type type = format.type();
        boolean fits = readPlain(type) || readSpelt(type, dialect);
        if (fits) {
            Decimals.append(unscaled.high(), unscaled.low(), buffer());
        }
        return fits;
    }

    private boolean readPlain(Type type) {
        return format.spelling() == ColumnSpelling.POINT
                && !cell.isEmpty()
                && PlainNumbers.parseDecimal(cell.bytes, cell.start, cell.end, (byte) '.', type.scale(), unscaled)
                && unscaled.fitsDigits(type.precision());
    }

    private boolean readSpelt(Type type, CsvDialect dialect) {
        NumberParser number = spellings.parserOf(format.spelling());
        return (spellings.traits(cell, format.required(), dialect) & format.required()) == format.required()
                && number.places() <= type.scale()
                && number.fitsDecimal(type.precision(), type.scale(), unscaled);
    }
}
