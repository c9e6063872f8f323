package io.dstream.sources.csv.internal.convert;

import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.PlainNumbers;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.FieldTable;
import io.dstream.sources.csv.internal.split.PlainFields;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.ColumnSpelling;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.csv.internal.value.NumberSpellings;
import org.jspecify.annotations.Nullable;

/** Reads integers, floats and declared narrow decimals: plain ones at full speed, and other spellings by the rules of inference or declaration. */
final class NumberConverter extends FieldConverter {
    private final CsvOptions options;
    private final Type type;
    private final ColumnBuffer buffer;
    private final byte point;
    private final long lowest;
    private final long highest;

    // Made on first use, since most columns of a wide file never need them.
    private @Nullable ValueParser declared;
    private @Nullable NumberSpellings inferred;

    private long[] longs = {};
    private double[] doubles = {};
    private long integer;
    private double real;

    NumberConverter(CsvColumnSpec spec, ColumnFormat format, CsvOptions options) {
        super(spec, format);
        this.options = options;
        this.type = format.type();
        this.buffer = ColumnBuffer.of(type);
        this.point = (byte) (format.spelling().hasDecimalComma() ? ',' : '.');
        this.lowest = type.kind() == Type.Kind.UINT64 ? 0 : Math.max(type.lowest(), PlainNumbers.DECLINED + 1);
        this.highest = type.highest();
    }

    @Override
    ColumnBuffer buffer() {
        return buffer;
    }

    @Override
    void readField(FieldTable table, int field, CsvDialect dialect) {
        PlainFields plain = table.plainFields;
        if (buffer instanceof DoubleColumnBuffer floats) {
            doubles = floats.resize(table.rows);
        } else {
            longs = ((LongColumnBuffer) buffer).resize(table.rows);
        }
        if (rulesOutDecimalComma(dialect)) {
            plain.declineAll(table, field);
        } else if (type.kind() == Type.Kind.FLOAT64) {
            plain.of(table, field).readFloats(point, doubles);
        } else if (type.kind() == Type.Kind.FLOAT32) {
            plain.of(table, field).readSingleFloats(point, doubles);
        } else if (type.isDecimal()) {
            plain.of(table, field).readDecimals(point, type.scale(), highest, longs);
        } else {
            plain.of(table, field).readIntegers(lowest, highest, longs);
        }
        spec.nulls().declineGiven(plain);
        readDeclined(table, field, dialect);
    }

    private void readDeclined(FieldTable table, int field, CsvDialect dialect) {
        for (int index = 0; index < table.plainFields.declinedCount(); index++) {
            int row = table.plainFields.declinedRow(index);
            if (table.start(row) >= table.end(row)) {
                buffer.setNull(row);
            } else {
                readCarefully(table, row, field, dialect);
            }
        }
    }

    private boolean rulesOutDecimalComma(CsvDialect dialect) {
        return format.spelling() == ColumnSpelling.COMMA
                && !format.declared()
                && dialect.isSeparatedBy(',')
                && NumberSpellings.allowedBy(options) != NumberSpellings.COMMA;
    }

    private void readCarefully(FieldTable table, int row, int field, CsvDialect dialect) {
        if (!moveToValue(table, row, field, dialect)) {
            return;
        }
        if (!readPlain(dialect) && !(format.declared() ? readDeclared() : readInferred(dialect))) {
            misfit(row);
        } else if (type.isFloat()) {
            doubles[row] = real;
        } else {
            longs[row] = integer;
        }
    }

    private boolean readPlain(CsvDialect dialect) {
        if (rulesOutDecimalComma(dialect) || type.kind() == Type.Kind.FLOAT32 || type.isDecimal()) {
            return false;
        }
        if (type.isFloat()) {
            real = PlainNumbers.parseDouble(cell.bytes, cell.start, cell.end, point);
            return !Double.isNaN(real);
        }
        integer = PlainNumbers.parseLong(cell.bytes, cell.start, cell.end);
        return integer >= lowest && integer <= highest;
    }

    private boolean readDeclared() {
        if (declared == null) {
            declared = new ValueParser(type, NumberSpellings.parser(format.spelling(), options));
        }
        boolean fits = declared.parse(cell.bytes, cell.start, cell.end);
        integer = declared.longValue();
        real = declared.doubleValue();
        return fits;
    }

    private boolean readInferred(CsvDialect dialect) {
        if (inferred == null) {
            inferred = new NumberSpellings(options);
        }
        int traits = inferred.traits(cell, format.required(), dialect);
        integer = inferred.integer();
        real = inferred.real();
        return (traits & format.required()) == format.required();
    }
}
