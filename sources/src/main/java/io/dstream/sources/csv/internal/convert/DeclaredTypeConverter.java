package io.dstream.sources.csv.internal.convert;

import io.dstream.internal.convert.ValueParser;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.csv.internal.value.NumberSpellings;

/** Reads declared binary values, wide decimals, and lists and records as JSON. */
final class DeclaredTypeConverter extends AppendingConverter {
    private final ValueParser value;

    DeclaredTypeConverter(CsvColumnSpec spec, ColumnFormat format, CsvOptions options) {
        super(spec, format);
        value = format.type().isDecimal()
                ? new ValueParser(format.type(), NumberSpellings.parser(format.spelling(), options))
                : new ValueParser(format.type());
    }

    @Override
    boolean appendCell(CsvDialect dialect) {
        return value.append(cell.bytes, cell.start, cell.end, buffer());
    }
}
