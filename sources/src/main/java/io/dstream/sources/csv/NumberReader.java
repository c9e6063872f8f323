package io.dstream.sources.csv;

import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import io.dstream.ValueParser;
import io.dstream.text.PlainNumbers;
import org.jspecify.annotations.Nullable;

/** Reads integers and floats: plain ones at full speed, and other spellings by the rules of inference or declaration. */
final class NumberReader extends ColumnReader {
    private final CsvOptions options;
    private final Type type;
    private final ColumnBuffer buffer;
    private final byte point;
    private final long lowest;

    // Made on first use, since most columns of a wide file never need them.
    private @Nullable ValueParser declared;
    private @Nullable NumberSpellings inferred;

    private long integer;
    private double real;

    NumberReader(ColumnSpec spec, Reading reading, CsvOptions options) {
        super(spec, reading);
        this.options = options;
        this.type = reading.type();
        this.buffer = ColumnBuffer.of(type);
        this.point = (byte) (reading.spelling().hasDecimalComma() ? ',' : '.');
        this.lowest = type.kind() == Type.Kind.UINT64 ? 0 : PlainNumbers.DECLINED + 1;
    }

    @Override
    ColumnBuffer buffer() {
        return buffer;
    }

    @Override
    void readField(FieldTable table, int field, Dialect dialect) {
        // A number may be the user's word for null, such as -999, so then each cell is looked at first.
        boolean plainFirst = !spec.nulls().anyGiven() && mayBePlain(dialect);
        if (buffer instanceof DoubleColumnBuffer doubles) {
            readFloats(table, field, dialect, doubles.resize(table.rows), plainFirst);
        } else {
            readIntegers(table, field, dialect, ((LongColumnBuffer) buffer).resize(table.rows), plainFirst);
        }
    }

    private boolean mayBePlain(Dialect dialect) {
        boolean decimalCommaRuledOut = reading.spelling() == Spelling.COMMA
                && !reading.declared()
                && dialect.isSeparatedBy(',')
                && NumberSpellings.allowedBy(options) != NumberSpellings.COMMA;
        return type.kind() != Type.Kind.FLOAT32 && !decimalCommaRuledOut;
    }

    private void readIntegers(FieldTable table, int field, Dialect dialect, long[] out, boolean plainFirst) {
        for (int row = 0; row < table.rows; row++) {
            long value = PlainNumbers.parseLong(table.bytes, table.start(row, field), table.end(row, field));
            out[row] = value;
            if (!(plainFirst && fits(value)) && readCarefully(table, row, field, dialect)) {
                out[row] = integer;
            }
        }
    }

    private void readFloats(FieldTable table, int field, Dialect dialect, double[] out, boolean plainFirst) {
        for (int row = 0; row < table.rows; row++) {
            double value = PlainNumbers.parseDouble(table.bytes, table.start(row, field), table.end(row, field), point);
            out[row] = value;
            if ((!plainFirst || Double.isNaN(value)) && readCarefully(table, row, field, dialect)) {
                out[row] = real;
            }
        }
    }

    private boolean fits(long plain) {
        return plain >= lowest && type.holds(plain);
    }

    /** Tells whether there is a value, which is then in {@code integer} or {@code real}. */
    private boolean readCarefully(FieldTable table, int row, int field, Dialect dialect) {
        if (!moveToValue(table, row, field, dialect)) {
            return false;
        }
        if ((mayBePlain(dialect) && readPlain()) || (reading.declared() ? readDeclared() : readInferred(dialect))) {
            return true;
        }
        misfit(row);
        return false;
    }

    private boolean readPlain() {
        if (type.isFloat()) {
            real = PlainNumbers.parseDouble(cell.bytes, cell.start, cell.end, point);
            return !Double.isNaN(real);
        }
        integer = PlainNumbers.parseLong(cell.bytes, cell.start, cell.end);
        return fits(integer);
    }

    private boolean readDeclared() {
        if (declared == null) {
            declared = new ValueParser(type, NumberSpellings.parser(reading.spelling(), options));
        }
        boolean fits = declared.parse(cell.bytes, cell.start, cell.end);
        integer = declared.longValue();
        real = declared.doubleValue();
        return fits;
    }

    private boolean readInferred(Dialect dialect) {
        if (inferred == null) {
            inferred = new NumberSpellings(options);
        }
        int traits = inferred.traits(cell, reading.required(), dialect);
        integer = inferred.integer();
        real = inferred.real();
        return (traits & reading.required()) == reading.required();
    }
}
