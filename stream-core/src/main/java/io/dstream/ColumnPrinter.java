package io.dstream;

import io.dstream.text.Hex;
import io.dstream.text.NumberPrinter;
import io.dstream.text.TimePrinter;

/** Turns columns of one type into the text that {@link ValueParser} reads back. Not for use by two threads. */
public final class ColumnPrinter {
    private final Type type;
    private final StringColumnBuffer text = new StringColumnBuffer();
    private final NumberPrinter numbers = new NumberPrinter();
    private final TimePrinter times = new TimePrinter();

    /** Creates a printer for a type. */
    public ColumnPrinter(Type type) {
        this.type = type;
    }

    /** Returns the text of each row, with nulls kept, valid until the next call. */
    public StringColumn print(Column column) {
        if (column instanceof StringColumn strings && type.kind() == Type.Kind.STRING) {
            return strings;
        }
        text.clear();
        if (column instanceof DoubleColumn doubles) {
            printFloats(doubles);
        } else if (column instanceof StringColumn binary) {
            printBinary(binary);
        } else if (type.isInteger()) {
            printIntegers((LongColumn) column);
        } else {
            printOthers((LongColumn) column);
        }
        return text.column();
    }

    private void printFloats(DoubleColumn column) {
        boolean single = type.kind() == Type.Kind.FLOAT32;
        for (int row = 0; row < column.size(); row++) {
            byte[] out = text.reserve(NumberPrinter.ROOM);
            if (column.isNull(row)) {
                text.appendNull();
            } else if (single) {
                text.finishRow(numbers.printFloat((float) column.raw(row), out, text.position()));
            } else {
                text.finishRow(numbers.printDouble(column.raw(row), out, text.position()));
            }
        }
    }

    private void printIntegers(LongColumn column) {
        boolean unsigned = type.kind() == Type.Kind.UINT64;
        for (int row = 0; row < column.size(); row++) {
            byte[] out = text.reserve(NumberPrinter.ROOM);
            if (column.isNull(row)) {
                text.appendNull();
            } else if (unsigned) {
                text.finishRow(NumberPrinter.printUnsigned(column.raw(row), out, text.position()));
            } else {
                text.finishRow(NumberPrinter.printLong(column.raw(row), out, text.position()));
            }
        }
    }

    private void printBinary(StringColumn column) {
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                text.appendNull();
            } else {
                byte[] out = text.reserve(Hex.PREFIX_LENGTH + 2L * (column.end(row) - column.start(row)));
                int digits = NumberPrinter.printAscii("\\x", out, text.position());
                text.finishRow(Hex.encode(column.bytes(), column.start(row), column.end(row), out, digits));
            }
        }
    }

    private void printOthers(LongColumn column) {
        for (int row = 0; row < column.size(); row++) {
            byte[] out = text.reserve(NumberPrinter.ROOM);
            if (column.isNull(row)) {
                text.appendNull();
            } else {
                text.finishRow(printOther(column.raw(row), out, text.position()));
            }
        }
    }

    private int printOther(long value, byte[] out, int position) {
        return switch (type.kind()) {
            case BOOL -> NumberPrinter.printAscii(value != 0 ? "true" : "false", out, position);
            case DATE -> times.printDate(value, out, position);
            case TIME ->
                TimePrinter.printTime(
                        (int) type.unit().seconds(value), type.unit().nanos(value), out, position);
            case TIMESTAMP -> printTimestamp(value, out, position);
            case INSTANT -> NumberPrinter.printAscii("Z", out, printTimestamp(value, out, position));
            default -> printDuration(value, out, position);
        };
    }

    private int printTimestamp(long ticks, byte[] out, int position) {
        return times.printTimestamp(type.unit().seconds(ticks), type.unit().nanos(ticks), out, position);
    }

    private int printDuration(long ticks, byte[] out, int position) {
        long perSecond = type.unit().perSecond();
        int nanos = type.unit().nanos(Math.abs(ticks % perSecond));
        return TimePrinter.printDuration(ticks < 0, Math.abs(ticks / perSecond), nanos, out, position);
    }
}
