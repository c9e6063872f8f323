package io.dstream.internal.convert;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.GrowthListener;
import io.dstream.internal.PackageAccess;
import io.dstream.internal.text.Hex;
import io.dstream.internal.text.Int128;
import io.dstream.internal.text.NumberPrinter;
import io.dstream.internal.text.TimePrinter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns columns of one type into the text that {@link ValueParser} reads back. Not for use by two threads. */
public final class ColumnPrinter {
    /** The most bytes in the text of a value that is held as a long or a double. */
    public static final int LONGEST = 32;

    private final Type type;
    private final @Nullable GrowthListener listener;
    private final StringColumnBuffer text = new StringColumnBuffer();
    private final NumberPrinter numbers = new NumberPrinter();
    private final TimePrinter times = new TimePrinter();
    private @Nullable JsonValuePrinter json;
    private byte[] slots = {};
    private int[] ends = {};

    public ColumnPrinter(Type type) {
        this(type, null);
    }

    /** Creates one whose buffers grow only if a listener lets them. */
    public ColumnPrinter(Type type, @Nullable GrowthListener listener) {
        this.type = type;
        this.listener = listener;
        PackageAccess.get().watchGrowth(text, listener);
    }

    /** Returns the text of each row, with nulls kept, valid until the next call. Lists and records are JSON. */
    public StringColumn print(Column column) {
        if (type.isNested()) {
            json = json == null ? new JsonValuePrinter(type, listener) : json;
            return json.print(column);
        }
        if (column instanceof StringColumn strings) {
            if (type.isDecimal()) {
                return printWideDecimals(strings);
            }
            return type.kind() == Type.Kind.STRING ? strings : printBinary(strings);
        }
        int rows = column.size();
        if (ends.length < rows) {
            if (listener != null) {
                listener.beforeGrowth(
                        (long) rows * Long.BYTES, (long) (rows - ends.length) * (LONGEST + Integer.BYTES));
            }
            ends = new int[rows];
            slots = new byte[Math.toIntExact((long) rows * LONGEST + NumberPrinter.ROOM)];
        }
        Arrays.setAll(ends, row -> row * LONGEST);
        print(column, 0, rows, slots, ends);
        text.borrow(slots, rows);
        for (int row = 0; row < rows; row++) {
            text.set(row, row * LONGEST, ends[row]);
        }
        text.addNullsOf(column);
        return text.column();
    }

    /**
     * Prints a range of rows of a type held as longs or doubles, each at its position, which it advances. A null is
     * nothing. Each position must have {@link NumberPrinter#ROOM} bytes to scribble on.
     */
    public void print(Column column, int from, int to, byte[] out, int[] positions) {
        if (type.kind() == Type.Kind.FLOAT64) {
            printDoubles((DoubleColumn) column, from, to, out, positions);
        } else if (type.isInteger() && type.kind() != Type.Kind.UINT64) {
            printIntegers((LongColumn) column, from, to, out, positions);
        } else if (type.isDecimal()) {
            printDecimals((LongColumn) column, from, to, out, positions);
        } else {
            printOthers(column, from, to, out, positions);
        }
    }

    private void printDoubles(DoubleColumn column, int from, int to, byte[] out, int[] positions) {
        boolean mayHaveNulls = column.mayHaveNulls();
        for (int row = from; row < to; row++) {
            if (!(mayHaveNulls && column.isNull(row))) {
                positions[row - from] = numbers.printDouble(column.raw(row), out, positions[row - from]);
            }
        }
    }

    private static void printIntegers(LongColumn column, int from, int to, byte[] out, int[] positions) {
        boolean mayHaveNulls = column.mayHaveNulls();
        for (int row = from; row < to; row++) {
            if (!(mayHaveNulls && column.isNull(row))) {
                positions[row - from] = NumberPrinter.printLong(column.raw(row), out, positions[row - from]);
            }
        }
    }

    private void printDecimals(LongColumn column, int from, int to, byte[] out, int[] positions) {
        for (int row = from; row < to; row++) {
            if (!column.isNull(row)) {
                positions[row - from] =
                        NumberPrinter.printDecimal(column.raw(row), type.scale(), out, positions[row - from]);
            }
        }
    }

    private StringColumn printWideDecimals(StringColumn column) {
        text.clear();
        Int128 value = new Int128();
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                text.appendNull();
            } else {
                byte[] out = text.reserve(NumberPrinter.ROOM);
                text.finishRow(value.read(column, row).print(type.scale(), out, text.position()));
            }
        }
        return text.column();
    }

    private StringColumn printBinary(StringColumn column) {
        text.clear();
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                text.appendNull();
            } else {
                byte[] out = text.reserve(Hex.PREFIX_LENGTH + 2L * (column.end(row) - column.start(row)));
                int digits = NumberPrinter.printAscii("\\x", out, text.position());
                text.finishRow(Hex.encode(column.bytes(), column.start(row), column.end(row), out, digits));
            }
        }
        return text.column();
    }

    private void printOthers(Column column, int from, int to, byte[] out, int[] positions) {
        for (int row = from; row < to; row++) {
            if (!column.isNull(row)) {
                positions[row - from] = column instanceof DoubleColumn floats
                        ? numbers.printFloat((float) floats.raw(row), out, positions[row - from])
                        : printOther(((LongColumn) column).raw(row), out, positions[row - from]);
            }
        }
    }

    private int printOther(long value, byte[] out, int position) {
        return switch (type.kind()) {
            case UINT64 -> NumberPrinter.printUnsigned(value, out, position);
            case BOOL -> NumberPrinter.printBool(value, out, position);
            case DATE -> times.printDate(value, out, position);
            case TIME ->
                TimePrinter.printTime(
                        (int) type.unit().seconds(value), type.unit().nanos(value), out, position);
            case TIMESTAMP -> printTimestamp(value, out, position);
            case INSTANT -> printInstant(value, out, position);
            default -> printDuration(value, out, position);
        };
    }

    private int printTimestamp(long ticks, byte[] out, int position) {
        return times.printTimestamp(type.unit().seconds(ticks), type.unit().nanos(ticks), out, position);
    }

    private int printInstant(long ticks, byte[] out, int position) {
        int end = printTimestamp(ticks, out, position);
        out[end] = 'Z';
        return end + 1;
    }

    private int printDuration(long ticks, byte[] out, int position) {
        long perSecond = type.unit().perSecond();
        int nanos = type.unit().nanos(Math.abs(ticks % perSecond));
        return TimePrinter.printDuration(ticks < 0, Math.abs(ticks / perSecond), nanos, out, position);
    }
}
