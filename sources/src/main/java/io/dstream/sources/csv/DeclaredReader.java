package io.dstream.sources.csv;

import io.dstream.ValueParser;

/** Reads declared binary values, decimals, and lists and records as JSON. */
final class DeclaredReader extends AppendingReader {
    private final ValueParser value;

    DeclaredReader(ColumnSpec spec, Reading reading, CsvOptions options) {
        super(spec, reading);
        value = reading.type().isDecimal()
                ? new ValueParser(reading.type(), NumberSpellings.parser(reading.spelling(), options))
                : new ValueParser(reading.type());
    }

    @Override
    boolean appendCell(Dialect dialect) {
        return value.append(cell.bytes, cell.start, cell.end, buffer());
    }
}
