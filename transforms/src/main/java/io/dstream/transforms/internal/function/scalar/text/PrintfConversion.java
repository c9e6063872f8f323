package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.internal.text.NumberPrinter;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.Casts;
import io.dstream.transforms.internal.function.type.Operand;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Locale;

/** One conversion of {@code printf}, such as {@code %,10.2f}. As in C, a float is rounded by its exact binary value. */
final class PrintfConversion {
    private static final int USUAL_PLACES = 6;
    private static final int MOST_QUICK_PLACES = 15;

    /** The digits before the point of the largest float, and the point. */
    private static final int LONGEST_WHOLE_PART = 310;

    private final char letter;
    private final int width;
    private final int precision;
    private final boolean alignsLeft;
    private final boolean fillsWithZeros;
    private final boolean groupsThousands;
    private final byte plusSign;
    private final double scale;
    private final Int128 unscaled = new Int128();

    /** The latest number without its sign. */
    private final byte[] digits;

    /** Takes a negative precision for none. */
    PrintfConversion(char letter, String flags, int width, int precision) {
        this.letter = letter;
        this.width = width;
        this.precision = precision >= 0 ? precision : letter == 's' ? Integer.MAX_VALUE : USUAL_PLACES;
        alignsLeft = flags.contains("-");
        fillsWithZeros = flags.contains("0") && !alignsLeft;
        groupsThousands = flags.contains(",") && (letter == 'd' || letter == 'f');
        plusSign = (byte) (flags.contains("+") ? '+' : flags.contains(" ") ? ' ' : 0);
        scale = Math.pow(10, this.precision);
        digits = new byte[LONGEST_WHOLE_PART + Math.max(precision, NumberPrinter.ROOM)];
    }

    /** Returns a value in a type that this prints. */
    BoundExpr accept(Operand value) {
        String user = "%" + letter + " of printf";
        return switch (letter) {
            case 's' -> Casts.exact(value.bound(), Type.STRING);
            case 'f', 'e' -> value.numeric(user);
            default -> value.typedAs(Type.INT64).require(Type::isInteger, user, "an integer");
        };
    }

    /** Adds a value to an unfinished row of some length, and returns its new length. */
    int print(ValueVector values, int row, StringColumnBuffer out, int written) {
        if (letter == 's') {
            return printText(values, row, out, written);
        }
        if (values.type().isFloat()) {
            double value = values.doubleAt(row);
            boolean isNegative = Double.compare(value, 0) < 0;
            return printNumber(isNegative, spell(Math.abs(value)), out, written);
        }
        boolean isNegative = values.unscaledAt(row, unscaled).high() < 0;
        int length =
                spell(isNegative ? unscaled.negate() : unscaled, values.type().scale());
        return printNumber(isNegative, length, out, written);
    }

    private int printText(ValueVector text, int row, StringColumnBuffer out, int written) {
        int start = text.start(row);
        int end = Utf8Ranges.skip(text.bytes(), start, text.end(row), precision);
        int spaces = width == 0 ? 0 : Math.max(width - Utf8Ranges.codePointCount(text.bytes(), start, end), 0);
        byte[] target = out.reserve((long) written + end - start + spaces);
        int at = out.position() + written;
        Arrays.fill(target, at, at + spaces + end - start, (byte) ' ');
        System.arraycopy(text.bytes(), start, target, alignsLeft ? at : at + spaces, end - start);
        return written + end - start + spaces;
    }

    /** Puts a magnitude into {@link #digits}, and returns its length. */
    private int spell(double magnitude) {
        if (!Double.isFinite(magnitude)) {
            return spell(Double.isNaN(magnitude) ? "nan" : "inf");
        }
        double scaled = magnitude * scale;
        if (letter != 'f' || precision > MOST_QUICK_PLACES || scaled >= 0x1p52) {
            return spell(new BigDecimal(magnitude), RoundingMode.HALF_EVEN);
        }
        double nearest = Math.rint(scaled);
        if (Math.abs(scaled - nearest) == 0.5) {
            // The product is itself rounded, which may have carried it onto this tie.
            nearest = Math.rint(scaled + Math.signum(Math.fma(magnitude, scale, -scaled)) / 2);
        }
        return NumberPrinter.printDecimal((long) nearest, precision, digits, 0);
    }

    private int spell(Int128 magnitude, int places) {
        if (letter == 'x' || letter == 'X') {
            String hex = Long.toHexString(magnitude.low());
            return spell(letter == 'X' ? hex.toUpperCase(Locale.ROOT) : hex);
        }
        if (letter == 'd') {
            return NumberPrinter.printUnsigned(magnitude.low(), digits, 0);
        }
        int added = precision - places;
        if (letter == 'f' && precision <= MOST_QUICK_PLACES && magnitude.fitsLong()) {
            // One digit more is kept, so that a half rounds up.
            magnitude.shift(added + 1);
            magnitude.add(0, 5);
            magnitude.truncate(1);
            return magnitude.print(precision, digits, 0);
        }
        return spell(new BigDecimal(magnitude.toBigInteger(), places), RoundingMode.HALF_UP);
    }

    private int spell(BigDecimal magnitude, RoundingMode ties) {
        if (letter == 'f') {
            return spell(magnitude.setScale(precision, ties).toPlainString());
        }
        BigDecimal rounded = magnitude.round(new MathContext(precision + 1, ties));
        int exponent = rounded.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
        return spell(rounded.movePointLeft(exponent).setScale(precision, ties).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent));
    }

    private int spell(String text) {
        return NumberPrinter.printAscii(text, digits, 0);
    }

    private int printNumber(boolean isNegative, int length, StringColumnBuffer out, int written) {
        int whole = groupsThousands ? Words.indexOf(digits, 0, length, (byte) '.') : 0;
        byte sign = isNegative ? (byte) '-' : plusSign;
        int size = length + Math.max(whole - 1, 0) / 3 + (sign == 0 ? 0 : 1);
        int missing = Math.max(width - size, 0);
        boolean hasZeros = fillsWithZeros && digits[0] != 'n' && digits[0] != 'i';
        byte[] target = out.reserve((long) written + size + missing);
        int at = repeat(' ', alignsLeft || hasZeros ? 0 : missing, target, out.position() + written);
        at = repeat(sign, sign == 0 ? 0 : 1, target, at);
        at = repeat('0', hasZeros ? missing : 0, target, at);
        for (int index = 0; index < length; index++) {
            if (index > 0 && index < whole && (whole - index) % 3 == 0) {
                target[at++] = ',';
            }
            target[at++] = digits[index];
        }
        return repeat(' ', alignsLeft ? missing : 0, target, at) - out.position();
    }

    private static int repeat(int symbol, int count, byte[] target, int position) {
        Arrays.fill(target, position, position + count, (byte) symbol);
        return position + count;
    }
}
