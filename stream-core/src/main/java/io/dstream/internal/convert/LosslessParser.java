package io.dstream.internal.convert;

import io.dstream.ColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.NumberParser;
import io.dstream.spi.Notation;

/**
 * Reads text as a value only if nothing is lost. Unlike a {@link ValueParser}, it takes neither a code such as
 * {@code 007} or {@code +44} for a number, nor digits that a float would round away. Not for use by two threads.
 */
public final class LosslessParser implements Notation.CellReader {
    private final Type type;
    private final NumberParser numbers;
    private final ValueParser values;

    /** Creates a parser for a type other than string, with a convention for numbers. */
    public LosslessParser(Type type, NumberParser numbers) {
        this.type = type;
        this.numbers = numbers;
        this.values = new ValueParser(type, numbers);
    }

    @Override
    public boolean append(byte[] bytes, int start, int end, ColumnBuffer buffer) {
        boolean isNumber = type.isNumber() || type.isDecimal();
        if (start == end || (isNumber && !(numbers.parse(bytes, start, end) && losesNothing()))) {
            return false;
        }
        return values.append(bytes, start, end, buffer);
    }

    private boolean losesNothing() {
        if (numbers.looksLikeCode() || (numbers.isWrittenAsInteger() && numbers.hasPlusSign())) {
            return false;
        }
        return !type.isFloat() || !numbers.hasDigitsBeyond(numbers.toDouble());
    }
}
