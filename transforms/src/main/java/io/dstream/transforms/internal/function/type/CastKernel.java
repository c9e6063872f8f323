package io.dstream.transforms.internal.function.type;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Int128;
import io.dstream.internal.text.PlainNumbers;
import io.dstream.internal.text.PowersOfTen;
import io.dstream.internal.text.Utf8Syntax;
import io.dstream.internal.union.CommonType;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;

/** Converts values from one type to another, with a loop for each pair of layouts. */
public record CastKernel(Type from, Type to, Mode mode) implements Kernel {
    public enum Mode {
        /** Rounds to floats, and fails on any other value that does not fit. */
        CAST,
        /** Rounds to floats, and gives null for any other value that does not fit. */
        OR_NULL,
        /** Fails on any value that would change. */
        EXACT
    }

    @Override
    public boolean canFail() {
        return mode != Mode.OR_NULL && !fitsEveryValue();
    }

    private boolean fitsEveryValue() {
        if (TypeRules.isText(to)) {
            return !TypeRules.isBinary(from);
        }
        if (TypeRules.isText(from) || TypeRules.isTime(from)) {
            return TypeRules.isBinary(to);
        }
        if (from.isFloat()) {
            return to.equals(Type.FLOAT64);
        }
        if (to.isFloat()) {
            return mode == Mode.CAST
                    || (to.equals(Type.FLOAT64) && CommonType.wholeDigits(from) + from.scale() <= Doubles.KEPT_DIGITS);
        }
        if (to.isDecimal()) {
            return to.scale() >= from.scale() && CommonType.wholeDigits(to) >= CommonType.wholeDigits(from);
        }
        return !from.isDecimal()
                && !TypeRules.isUint64(from)
                && to.lowest() <= from.lowest()
                && to.highest() >= from.highest()
                && (!TypeRules.isUint64(to) || from.lowest() == 0);
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector values = batch.argument(0);
        if (TypeRules.isBinary(from) || TypeRules.isBinary(to)) {
            copyBytes(values, batch);
        } else if (TypeRules.isText(to)) {
            Column text = batch.scope().printer(from).print(values.column());
            batch.result().append(text, 0, text.size());
        } else if (TypeRules.isText(from)) {
            parse(values, batch);
        } else if (to.isDecimal() && from.isFloat()) {
            floatsToDecimals(values, batch);
        } else if (from.isDecimal() && to.isFloat()) {
            decimalsToFloats(values, batch);
        } else if (from.isDecimal() || to.isDecimal()) {
            shiftPoint(values, batch);
        } else if (TypeRules.isTime(from)) {
            rescale(values, batch);
        } else if (from.isFloat() && to.isFloat()) {
            floatsToFloats(values, batch);
        } else if (from.isFloat()) {
            floatsToIntegers(values, batch);
        } else if (to.isFloat()) {
            integersToFloats(values, batch);
        } else {
            integersToIntegers(values, batch);
        }
    }

    private void copyBytes(ValueVector values, KernelCall batch) {
        byte[] bytes = values.bytes();
        for (int row = 0; row < batch.size(); row++) {
            if (TypeRules.isBinary(to)
                    || Utf8Syntax.firstInvalid(bytes, values.start(row), values.end(row)) == values.end(row)) {
                batch.strings().append(bytes, values.start(row), values.end(row));
            } else {
                batch.result().appendNull();
                reject(batch, row);
            }
        }
    }

    private void parse(ValueVector text, KernelCall batch) {
        ValueParser parser = new ValueParser(to);
        byte[] bytes = text.bytes();
        for (int row = 0; row < batch.size(); row++) {
            if (appendPlainNumber(bytes, text.start(row), text.end(row), batch.result())) {
                continue;
            }
            int start = Utf8Ranges.trimStart(bytes, text.start(row), text.end(row));
            int end = Utf8Ranges.trimEnd(bytes, start, text.end(row));
            if (!batch.matters(row) || !parser.append(bytes, start, end, batch.result())) {
                batch.result().appendNull();
                reject(batch, row);
            }
        }
    }

    /** Appends an integer or a float64 that is spelt as programs print them, and tells whether the text is one. */
    private boolean appendPlainNumber(byte[] bytes, int start, int end, ColumnBuffer out) {
        if (start == end || end > bytes.length - PlainNumbers.SLACK) {
            return false;
        }
        if (to.kind() == Type.Kind.FLOAT64) {
            double value = PlainNumbers.parseDouble(bytes, start, end, (byte) '.');
            if (!Double.isNaN(value)) {
                ((DoubleColumnBuffer) out).append(value);
                return true;
            }
        } else if (to.isInteger() && to.kind() != Type.Kind.UINT64) {
            long value = PlainNumbers.parseLong(bytes, start, end);
            if (value != PlainNumbers.DECLINED && to.holds(value)) {
                ((LongColumnBuffer) out).append(value);
                return true;
            }
        }
        return false;
    }

    /** A float stands for the decimal that it prints as. */
    private void floatsToDecimals(ValueVector floats, KernelCall batch) {
        if (!from.equals(Type.FLOAT64) || to.isHeldAsBytes() || !scaleShortFloats(floats, batch)) {
            batch.result().clear();
            parse(new ValueVector(batch.scope().printer(from).print(floats.column()), floats.rowMask(), null), batch);
        }
    }

    /** Tells whether each float is the nearest to a decimal that fits, and has so few digits that it must be its print. */
    private boolean scaleShortFloats(ValueVector floats, KernelCall batch) {
        double scale = (double) PowersOfTen.asLong(to.scale());
        double beyond = (double) PowersOfTen.asLong(Math.min(to.precision(), Doubles.KEPT_DIGITS));
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            double unscaled = Math.rint(floats.doubleAt(row) * scale);
            out[row] = (long) unscaled;
            if (!(Math.abs(unscaled) < beyond && unscaled / scale == floats.doubleAt(row)) && batch.matters(row)) {
                return false;
            }
        }
        return true;
    }

    private void rescale(ValueVector times, KernelCall batch) {
        long multiplier = Math.max(TypeRules.ticksPerDay(to) / TypeRules.ticksPerDay(from), 1);
        long divisor = Math.max(TypeRules.ticksPerDay(from) / TypeRules.ticksPerDay(to), 1);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            long ticks = times.longAt(row);
            long whole = divisor == 1 ? ticks : ticks / divisor;
            out[row] = whole * multiplier;
            if (whole * divisor != ticks || Math.multiplyHigh(whole, multiplier) != out[row] >> 63) {
                reject(batch, row);
            }
        }
    }

    private void decimalsToFloats(ValueVector decimals, KernelCall batch) {
        boolean single = to.equals(Type.FLOAT32);
        Int128 value = new Int128();
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            double nearest = decimals.unscaledAt(row, value).toDouble(from.scale());
            out[row] = single ? (float) nearest : nearest;
        }
        if (mode == Mode.EXACT) {
            DecimalOrder order = new DecimalOrder();
            ValueVector floats = ValueVector.of(batch.result().column());
            for (int row = 0; row < batch.size(); row++) {
                if (order.compare(decimals, floats, row) != 0) {
                    reject(batch, row);
                }
            }
        }
    }

    /** Converts among decimals and integers. */
    private void shiftPoint(ValueVector numbers, KernelCall batch) {
        Int128 value = new Int128();
        for (int row = 0; row < batch.size(); row++) {
            boolean fits = numbers.unscaledAt(row, value).shift(to.scale() - from.scale());
            if (!batch.appendExact(value, fits)) {
                reject(batch, row);
            }
        }
    }

    private void floatsToFloats(ValueVector floats, KernelCall batch) {
        boolean narrows = to.equals(Type.FLOAT32);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            double value = floats.doubleAt(row);
            out[row] = narrows ? (float) value : value;
            if (Double.compare(out[row], value) != 0 && (mode == Mode.EXACT || Double.isInfinite(out[row]))) {
                reject(batch, row);
            }
        }
    }

    private void floatsToIntegers(ValueVector floats, KernelCall batch) {
        double lowest = TypeRules.isUint64(to) ? 0 : -0x1p63;
        double beyond = TypeRules.isUint64(to) ? 0x1p64 : 0x1p63;
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            double value = floats.doubleAt(row);
            out[row] = ExactNumbers.toLong(value);
            if (value != Math.rint(value) || value < lowest || value >= beyond || !to.holds(out[row])) {
                reject(batch, row);
            }
        }
    }

    private void integersToFloats(ValueVector integers, KernelCall batch) {
        boolean unsigned = TypeRules.isUint64(from);
        boolean single = to.equals(Type.FLOAT32);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            long value = integers.longAt(row);
            out[row] = single ? ExactNumbers.toFloat(value, unsigned) : Doubles.nearest(value, unsigned);
            if (mode == Mode.EXACT && ExactNumbers.compare(value, unsigned, out[row]) != 0) {
                reject(batch, row);
            }
        }
    }

    private void integersToIntegers(ValueVector integers, KernelCall batch) {
        boolean topBitChangesMeaning = TypeRules.isUint64(from) != TypeRules.isUint64(to);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            long value = integers.longAt(row);
            out[row] = value;
            if (!to.holds(value) || (topBitChangesMeaning && value < 0)) {
                reject(batch, row);
            }
        }
    }

    private void reject(KernelCall batch, int row) {
        if (mode != Mode.OR_NULL && batch.matters(row)) {
            String value = batch.argument(0).text(row);
            throw batch.failure(
                    row,
                    Diagnostic.of(batch.argument(0).shown(row) + " is not " + to.withArticle(), advice(value))
                            .about(value));
        }
        batch.setNull(row);
    }

    private Diagnostic advice(String value) {
        if (TypeRules.isBinary(from)) {
            return Diagnostic.of(", since it is not UTF-8. Spell it with to_hex, or keep it as binary.");
        }
        String limit = "";
        if (TypeRules.isTime(from)) {
            limit = TypeRules.isDate(to)
                    ? ", which has no time of day"
                    : to.unit() == TickUnit.NANOS ? ", which spans 292 years each way" : ", which counts microseconds";
        }
        if (mode == Mode.EXACT) {
            return Diagnostic.of(
                    limit + ". It needs to be one here, so cast the values that it meets to one type first.");
        }
        return Diagnostic.of(limit + ". ", CastAdvice.of(from, to, value));
    }
}
