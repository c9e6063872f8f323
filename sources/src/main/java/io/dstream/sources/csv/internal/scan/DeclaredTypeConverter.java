package io.dstream.sources.csv.internal.scan;

import io.dstream.internal.convert.ValueParser;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.csv.internal.value.NumberSpellings;

/** Reads declared binary values, decimals, and lists and records as JSON. */
final class DeclaredTypeConverter extends AppendingConverter {
    private final ValueParser value;

    DeclaredTypeConverter(CsvColumnSpec spec, ColumnFormat reading, CsvOptions options) {
        super(spec, reading);
        value = reading.type().isDecimal()
                ? new ValueParser(reading.type(), NumberSpellings.parser(reading.spelling(), options))
                : new ValueParser(reading.type());
    }

    @Override
    boolean appendCell(CsvDialect dialect) {
        return value.append(cell.bytes, cell.start, cell.end, buffer());
    }
}
