package io.dstream.transforms.internal.operator.compare.equality;

import io.dstream.internal.text.NumberParser;
import io.dstream.internal.text.NumberPrinter;

/** Recognises the float64 that a float32 becomes when it is printed and read back. Not for use by two threads. */
final class Float32Prints {
    private final NumberPrinter printer = new NumberPrinter();
    private final NumberParser parser = new NumberParser('.');
    private final byte[] text = new byte[2 * NumberPrinter.ROOM];

    /** Returns the float32 that prints as a value, or else the value. */
    double original(double value) {
        float nearest = (float) value;
        boolean isPrint = Float.isFinite(nearest)
                && parser.parse(text, 0, printer.printFloat(nearest, text, 0))
                && parser.toDouble() == value;
        return isPrint ? nearest : value;
    }
}
