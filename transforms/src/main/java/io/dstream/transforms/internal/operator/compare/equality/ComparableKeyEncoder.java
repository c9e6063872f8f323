package io.dstream.transforms.internal.operator.compare.equality;

import io.dstream.Column;
import io.dstream.ListColumn;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import java.math.BigDecimal;

/**
 * Encodes the values of one side as lists of longs that sort as the values do, and that are the same as the other side's
 * exactly where the values are. Converting both to one type would round, or overflow, and make unequal keys match.
 */
public final class ComparableKeyEncoder {
    public static final Type TYPE = Type.listOf(Type.INT64);

    private static final long END = 0;
    private static final long MORE = 1;

    private final ListColumnBuffer lists = new ListColumnBuffer(TYPE);
    private final LongColumnBuffer words = (LongColumnBuffer) lists.elements();
    private final Equality equality;
    private final Side side;

    public ComparableKeyEncoder(Equality equality, Side side) {
        this.equality = equality;
        this.side = side;
    }

    /** Returns a column that is valid until the next call. */
    public Column of(Column values) {
        lists.clear();
        for (int row = 0; row < values.size(); row++) {
            write(equality, values, row);
            lists.finishRow();
        }
        return lists.column();
    }

    private void write(Equality types, Column values, int row) {
        words.append(values.isNull(row) ? 1 : 0);
        if (values.isNull(row)) {
            return;
        }
        switch (types.family) {
            case NUMBERS -> writeNumber(types, values, row);
            case TIMES -> {
                words.append(AnyTime.seconds(values, row));
                words.append(AnyTime.nanos(values, row));
            }
            case LISTS -> {
                ListColumn list = values.asLists();
                for (int element = list.start(row); element < list.end(row); element++) {
                    words.append(MORE);
                    write(types.parts.get(0).equality(), list.elements(), element);
                }
                words.append(END);
            }
            case RECORDS -> {
                for (Equality.Part part : types.parts) {
                    write(part.equality(), values.asRecords().field(side.of(part.left(), part.right())), row);
                }
            }
            case SPELT -> {
                Column value = types.spelt().valueOf(values, row);
                words.append(value == null ? 1 : 0);
                if (value == null) {
                    writePlain(values, row);
                } else {
                    write(types.spelt().equality, value, 0);
                }
            }
            case SAME -> writePlain(values, row);
            case UNLIKE -> {
                words.append(side.of(0, 1));
                write(new Equality(values.type(), values.type(), Tolerances.NONE), values, row);
            }
        }
    }

    private void writePlain(Column values, int row) {
        if (values instanceof StringColumn text) {
            for (int at = text.start(row); at < text.end(row); at++) {
                words.append(MORE + Byte.toUnsignedInt(text.bytes()[at]));
            }
            words.append(END);
        } else {
            words.append(((LongColumn) values).raw(row));
        }
    }

    private void writeNumber(Equality types, Column values, int row) {
        boolean hasDecimal = types.leftType.isDecimal() || types.rightType.isDecimal();
        if (hasDecimal && AnyNumber.isFinite(values, row)) {
            writeDecimal(AnyNumber.printed(values, row).stripTrailingZeros());
        } else {
            words.append(Doubles.orderKey(types.unprinted(values, row)));
            words.append(AnyNumber.remainder(values, row));
        }
    }

    /** Its sign lies between the words of the two infinities. */
    private void writeDecimal(BigDecimal value) {
        long sign = value.signum();
        words.append(sign);
        words.append(sign * (value.precision() - value.scale()));
        String digits = value.unscaledValue().abs().toString();
        for (int index = 0; index < digits.length(); index++) {
            words.append(sign * digits.charAt(index));
        }
        words.append(END);
    }
}
