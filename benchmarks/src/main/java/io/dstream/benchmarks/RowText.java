package io.dstream.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;

/** Collects rows as CSV text. It is apart from the project's writer, so that a bug there cannot shape the input. */
final class RowText {
    private final StringBuilder text = new StringBuilder();
    private final Shape shape;
    private boolean rowStarted;

    RowText(Shape shape) {
        this.shape = shape;
    }

    /** Adds a field of ASCII text with no quote or line break in it. */
    void add(String value) {
        boolean quoted = shape == Shape.QUOTED || value.indexOf(shape.separator()) >= 0;
        startField(quoted);
        text.append(value);
        endField(quoted);
    }

    /** Adds {@code units / scale}, where the scale is a power of ten, with no trailing zero beyond {@code .0}. */
    void addDecimal(int units, int scale) {
        boolean quoted = shape == Shape.QUOTED;
        startField(quoted);
        if (units < 0) {
            text.append('-');
        }
        text.append(Math.abs(units) / scale);
        int mark = text.length();
        // Adding the scale keeps the fraction's leading zeros, and its 1 holds the place of the decimal mark.
        text.append(scale + Math.abs(units) % scale).setCharAt(mark, shape.decimalMark());
        while (text.length() > mark + 2 && text.charAt(text.length() - 1) == '0') {
            text.setLength(text.length() - 1);
        }
        endField(quoted);
    }

    void endRow() {
        text.append(shape.lineEnd());
        rowStarted = false;
    }

    void drainTo(OutputStream output) throws IOException {
        output.write(text.toString().getBytes(ISO_8859_1));
        text.setLength(0);
    }

    private void startField(boolean quoted) {
        if (rowStarted) {
            text.append(shape.separator());
        }
        rowStarted = true;
        if (quoted) {
            text.append('"');
        }
    }

    private void endField(boolean quoted) {
        if (quoted) {
            text.append('"');
        }
    }
}
