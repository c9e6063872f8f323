package io.dstream.transforms.internal.operator.segment;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.window.KernelPlan;
import java.util.ArrayList;
import java.util.List;

/** Takes the differences of one column across chunks, in a pass for each order. */
final class DifferenceColumn extends LookbackColumn {
    private final ColumnBuffer[] buffers;

    // For each pass, the last row of its input in the chunk before. A double is kept as its bits, and a wide
    // decimal as two halves.
    private final long[] carried;
    private final long[] carriedHigh;
    private final boolean[] carriedIsNull;

    private int firstOverflow;

    DifferenceColumn(int position, Field field, int order) {
        super(
                position,
                order,
                List.of(Inference.computed(
                        field.name() + "_d" + order, typeOfDifference(field, order), List.of(field))));
        Type resultType = results.get(0).type();
        buffers = new ColumnBuffer[] {ColumnBuffer.of(resultType), ColumnBuffer.of(resultType)};
        carried = new long[order];
        carriedHigh = new long[order];
        carriedIsNull = new boolean[order];
    }

    private static Type typeOfDifference(Field field, int order) {
        Type type = field.type();
        if (type.isInteger() || type.kind() == Type.Kind.DATE) {
            return Type.INT64;
        }
        if (type.hasUnit()) {
            return Type.DURATION.withUnit(type.unit());
        }
        if (type.isDecimal()) {
            // Each order at most doubles a value, so three of them add at most a digit.
            return Type.decimal(Math.min(type.precision() + (order + 2) / 3, Type.MAX_PRECISION), type.scale());
        }
        if (type.isFloat()) {
            return Type.FLOAT64;
        }
        throw ColumnErrors.wrongType("diff-chunk needs numbers or times", field, "Convert it first.");
    }

    static String describeOverflow(Column values, int row, Type result) {
        String advice = values.type().isInteger() ? " Cast to decimal(38,0) first, which keeps every digit." : "";
        return "the difference at " + values.text(row) + " overflows " + result + "." + advice;
    }

    @Override
    void addTo(KernelPlan plan) {
        Type type = results.get(0).type();
        plan.addStateWords(DifferenceKernel.words(type, order));
        plan.give(plan.add(results.get(0), run -> new DifferenceKernel(type, order), plan.column(position)));
    }

    @Override
    void resumeAfter(Column earlier) {
        if (earlier.size() > 0) {
            apply(earlier, new long[earlier.size()], new ArrayList<>());
        }
    }

    @Override
    int apply(Column column, long[] depths, List<Column> differences) {
        firstOverflow = column.size();
        Column values = column;
        for (int pass = 0; pass < carried.length; pass++) {
            ColumnBuffer out = buffers[pass & 1];
            if (values instanceof DoubleColumn doubles) {
                subtract(doubles, pass, ((DoubleColumnBuffer) out).resize(values.size()));
            } else if (out instanceof StringColumnBuffer wide) {
                subtractDecimals(values, pass, wide, depths);
            } else {
                subtract((LongColumn) values, pass, ((LongColumnBuffer) out).resize(values.size()), depths);
            }
            spreadNulls(values, pass, out);
            values = out.column();
        }
        differences.add(values);
        return firstOverflow;
    }

    private void subtract(DoubleColumn values, int pass, double[] out) {
        double previous = Double.longBitsToDouble(carried[pass]);
        for (int row = 0; row < values.size(); row++) {
            double value = values.raw(row);
            out[row] = value - previous;
            previous = value;
        }
        carried[pass] = Double.doubleToRawLongBits(previous);
    }

    private void subtract(LongColumn values, int pass, long[] out, long[] depths) {
        // Flipping the top bit maps uint64 onto int64 and keeps all differences.
        long flip = values.type().kind() == Type.Kind.UINT64 ? Long.MIN_VALUE : 0;
        long previous = carried[pass];
        for (int row = 0; row < values.size(); row++) {
            long value = values.raw(row) ^ flip;
            out[row] = value - previous;
            boolean overflows = ((value ^ previous) & (value ^ out[row])) < 0;
            if (overflows && depths[row] > pass && !isNullDifference(values, pass, row)) {
                firstOverflow = Math.min(firstOverflow, row);
            }
            previous = value;
        }
        carried[pass] = previous;
    }

    private void subtractDecimals(Column values, int pass, StringColumnBuffer out, long[] depths) {
        out.clear();
        Int128 difference = new Int128();
        for (int row = 0; row < values.size(); row++) {
            difference.set(carriedHigh[pass], carried[pass]).negate();
            carriedHigh[pass] = values.isNull(row) ? 0 : Decimals.high(values, row);
            carried[pass] = values.isNull(row) ? 0 : Decimals.low(values, row);
            boolean fits =
                    difference.add(carriedHigh[pass], carried[pass]) && difference.fitsDigits(Type.MAX_PRECISION);
            if (!fits && depths[row] > pass && !isNullDifference(values, pass, row)) {
                firstOverflow = Math.min(firstOverflow, row);
            }
            Decimals.append(difference.high(), difference.low(), out);
        }
    }

    private void spreadNulls(Column values, int pass, ColumnBuffer out) {
        int rowsInReach = values.mayHaveNulls() ? values.size() : 1;
        for (int row = 0; row < rowsInReach; row++) {
            if (isNullDifference(values, pass, row)) {
                out.setNull(row);
            }
        }
        carriedIsNull[pass] = values.isNull(values.size() - 1);
    }

    private boolean isNullDifference(Column values, int pass, int row) {
        return values.isNull(row) || (row == 0 ? carriedIsNull[pass] : values.isNull(row - 1));
    }
}
