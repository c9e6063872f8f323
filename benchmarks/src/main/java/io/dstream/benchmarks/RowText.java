package io.dstream.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;

/** Collects rows as CSV text. It is apart from the project's writer, so that a bug there cannot shape the input. */
final class RowText {
    private static final int DIGITS_OF_A_DOUBLE = 17;

    private final StringBuilder text = new StringBuilder();
    private final Random lastDigits = new Random(5);
    private final Shape shape;
    private boolean rowStarted;

    RowText(Shape shape) {
        this.shape = shape;
    }

    /** Adds a field with no quote or line break in it. */
    void add(String value) {
        boolean quoted = shape == Shape.QUOTED || value.indexOf(shape.separator()) >= 0;
        startField(quoted);
        text.append(value);
        endField(quoted);
    }

    void add(int value) {
        add(Integer.toString(value));
    }

    /** Adds a prefix and a number, which is padded with zeros to at least so many digits. */
    void addCode(String prefix, int number, int digits) {
        String spelt = Integer.toString(number);
        add(prefix + "0".repeat(Math.max(0, digits - spelt.length())) + spelt);
    }

    void addFreeText(String value) {
        startField(true);
        text.append(value.replace("\"", "\"\""));
        endField(true);
    }

    /** Adds {@code units / scale}, where the scale is a power of ten. */
    void addDecimal(int units, int scale) {
        boolean quoted = shape == Shape.QUOTED;
        startField(quoted);
        int start = text.length();
        if (units < 0) {
            text.append('-');
        }
        text.append(Math.abs(units) / scale);
        int mark = text.length();
        // Adding the scale keeps the fraction's leading zeros, and its 1 holds the place of the decimal mark.
        text.append(scale + Math.abs(units) % scale).setCharAt(mark, shape.decimalMark());
        if (shape == Shape.LONG_FLOATS) {
            for (int digits = Integer.toString(Math.abs(units)).length(); digits < DIGITS_OF_A_DOUBLE; digits++) {
                text.append(lastDigits.nextInt(10));
            }
            // Most strings of 17 digits are the print of no double, and would rightly be read as decimals.
            BigDecimal nearest = new BigDecimal(Double.parseDouble(text.substring(start)))
                    .setScale(text.length() - mark - 1, RoundingMode.HALF_EVEN);
            text.replace(start, text.length(), nearest.toPlainString());
        } else {
            while (text.length() > mark + 2 && text.charAt(text.length() - 1) == '0') {
                text.setLength(text.length() - 1);
            }
        }
        endField(quoted);
    }

    void endRow() {
        text.append(shape.lineEnd());
        rowStarted = false;
    }

    void drainTo(OutputStream output) throws IOException {
        output.write(text.toString().getBytes(UTF_8));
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
