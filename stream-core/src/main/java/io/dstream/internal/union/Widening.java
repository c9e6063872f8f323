package io.dstream.internal.union;

import static io.dstream.internal.text.CalendarDay.SECONDS_PER_DAY;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Field;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.RecordColumnBuffer;
import io.dstream.RowException;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Int128;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Converts columns to a {@link CommonType}. A conversion throws a {@link RowException} at the first value that would
 * change, and its result is valid until its next use.
 */
final class Widening {
    final NullBuffers nulls = new NullBuffers();

    /** Returns the conversion between two types. Between those that do not widen, only nulls pass. */
    UnaryOperator<Column> between(Type from, Type to) {
        boolean isExact = from.isInteger() || from.isDecimal();
        if (from.equals(to)) {
            return UnaryOperator.identity();
        } else if (from.isNested() && from.kind() == to.kind()) {
            return to.kind() == Type.Kind.LIST ? ofLists(from, to) : ofRecords(from, to);
        } else if (to.equals(Type.FLOAT64) && (isExact || from.isFloat())) {
            DoubleColumnBuffer floats = new DoubleColumnBuffer(to);
            return values -> toFloats(values, floats);
        } else if (to.isDecimal() && isExact) {
            ColumnBuffer decimals = ColumnBuffer.of(to);
            return values -> toDecimals(values, decimals);
        } else if ((to.isInteger() && from.isInteger()) || (to.hasUnit() && to.equals(CommonType.of(from, to)))) {
            LongColumnBuffer longs = new LongColumnBuffer(to);
            return values -> toLongs((LongColumn) values, longs);
        }
        return values -> onlyNulls(values, to);
    }

    private Column onlyNulls(Column values, Type to) {
        for (int row = 0; row < values.size(); row++) {
            require(false, values, row);
        }
        return nulls.of(to, values.size());
    }

    private UnaryOperator<Column> ofLists(Type from, Type to) {
        UnaryOperator<Column> ofElements = between(from.element(), to.element());
        return values -> {
            ListColumn lists = values.asLists();
            try {
                return lists.withElements(ofElements.apply(lists.elements()));
            } catch (RowException inElements) {
                int row = 0;
                while (lists.end(row) <= inElements.row()) {
                    row++;
                }
                throw inElements.at(row);
            }
        };
    }

    private UnaryOperator<Column> ofRecords(Type from, Type to) {
        List<String> names = from.fields().stream().map(Field::name).toList();
        if (!to.fields().stream().map(Field::name).toList().containsAll(names)) {
            return values -> onlyNulls(values, to);
        }
        List<UnaryOperator<Column>> fields = to.fields().stream()
                .map(field -> ofField(from, names.indexOf(field.name()), field.type()))
                .toList();
        RecordColumnBuffer records = new RecordColumnBuffer(to);
        return values -> {
            records.clear();
            for (int field = 0; field < fields.size(); field++) {
                records.field(field).append(fields.get(field).apply(values), 0, values.size());
            }
            records.resize(values.size());
            records.addNullsOf(values);
            return records.column();
        };
    }

    /** Returns what makes one field out of whole records. */
    private UnaryOperator<Column> ofField(Type records, int position, Type to) {
        if (position < 0) {
            return values -> nulls.of(to, values.size());
        }
        UnaryOperator<Column> conversion =
                between(records.fields().get(position).type(), to);
        return values -> conversion.apply(values.asRecords().field(position));
    }

    private static Column toFloats(Column values, DoubleColumnBuffer floats) {
        double[] out = floats.resize(values.size());
        floats.addNullsOf(values);
        if (values instanceof DoubleColumn singles) {
            for (int row = 0; row < values.size(); row++) {
                out[row] = singles.raw(row);
            }
        } else if (values.type().isDecimal()) {
            decimalsToFloats(values, out);
        } else {
            LongColumn integers = (LongColumn) values;
            boolean unsigned = values.type().equals(Type.UINT64);
            for (int row = 0; row < values.size(); row++) {
                out[row] = Doubles.nearest(integers.raw(row), unsigned);
                require(Doubles.holdsExactly(integers.raw(row), unsigned), values, row);
            }
        }
        return floats.column();
    }

    /** A float stands for the decimal that it prints as. */
    private static void decimalsToFloats(Column decimals, double[] out) {
        Int128 value = new Int128();
        for (int row = 0; row < decimals.size(); row++) {
            if (!decimals.isNull(row)) {
                boolean isShort = value.read(decimals, row).fitsDigits(Doubles.KEPT_DIGITS);
                out[row] = value.toDouble(decimals.type().scale());
                require(isShort || printed(out[row]).compareTo(Decimals.get(decimals, row)) == 0, decimals, row);
            }
        }
    }

    private static BigDecimal printed(double value) {
        return new BigDecimal(Column.of(Type.FLOAT64, value).text(0));
    }

    private static Column toDecimals(Column values, ColumnBuffer decimals) {
        Type to = decimals.type();
        boolean unsigned = values.type().equals(Type.UINT64);
        Int128 value = new Int128();
        decimals.clear();
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                decimals.appendNull();
            } else {
                value.set(unsigned ? 0 : Decimals.high(values, row), Decimals.low(values, row));
                require(
                        value.shift(to.scale() - values.type().scale()) && value.fitsDigits(to.precision()),
                        values,
                        row);
                Decimals.append(value.high(), value.low(), decimals);
            }
        }
        return decimals.column();
    }

    /** Converts integers, or times to a finer unit. */
    private static Column toLongs(LongColumn values, LongColumnBuffer longs) {
        Type from = values.type();
        Type to = longs.type();
        long factor = from.equals(Type.DATE)
                ? SECONDS_PER_DAY * to.unit().perSecond()
                : to.unit().perSecond() / from.unit().perSecond();
        boolean topBitChangesMeaning = from.equals(Type.UINT64) != to.equals(Type.UINT64);
        long[] out = longs.resize(values.size());
        longs.addNullsOf(values);
        for (int row = 0; row < values.size(); row++) {
            long value = values.raw(row);
            out[row] = value * factor;
            boolean overflows = Math.multiplyHigh(value, factor) != out[row] >> 63;
            require(!overflows && to.holds(out[row]) && !(topBitChangesMeaning && value < 0), values, row);
        }
        return longs.column();
    }

    private static void require(boolean isUnchanged, Column values, int row) {
        if (!isUnchanged && !values.isNull(row)) {
            throw new RowException(row, "widening", "the value would change.");
        }
    }
}
