package io.dstream.transforms.internal.function.scalar;

import io.dstream.Type;
import io.dstream.internal.text.NumberPrinter;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.stream.DoubleStream;

/**
 * Rounds a float as the decimal that it prints as, so 1.005 goes up although its double lies a little below. The two
 * differ only near a tie, and all other values take plain arithmetic.
 */
final class FloatRounding implements Kernel {
    /** The powers of ten that a double holds exactly. */
    private static final double[] POWERS =
            DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

    /** No float has a digit so far from the point. */
    private static final int MOST_PLACES = 400;

    /** Below this a tie has at most 15 digits, so the double nearest to it prints as it. */
    private static final double SHORT_TIES = 1e14;

    private final boolean single;

    /** Bounds the relative distance between a scaled value and its scaled print. */
    private final double error;

    private final NumberPrinter printer = new NumberPrinter();
    private final byte[] text = new byte[NumberPrinter.ROOM];

    FloatRounding(Type type) {
        single = type.equals(Type.FLOAT32);
        error = single ? 0x1p-23 : 0x1p-51;
    }

    @Override
    public boolean canFail() {
        return false;
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector x = batch.argument(0);
        ValueVector digits = batch.argument(1);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            double value = x.doubleAt(row);
            out[row] = Math.copySign(round(Math.abs(value), digits.longAt(row)), value);
        }
    }

    private double round(double magnitude, long digits) {
        if (digits <= -POWERS.length || digits >= POWERS.length) {
            return roundPrint(magnitude, digits);
        }
        double power = POWERS[(int) Math.abs(digits)];
        double scaled = digits < 0 ? magnitude / power : magnitude * power;
        double whole = Math.floor(scaled);
        double pastTie = scaled - whole - 0.5;
        if (Math.abs(pastTie) > scaled * error) {
            return unscale(whole + (pastTie > 0 ? 1 : 0), digits, power);
        }
        if (!single && scaled < SHORT_TIES) {
            return unscale(whole + (magnitude >= unscale(whole + 0.5, digits, power) ? 1 : 0), digits, power);
        }
        // From here up doubles lie further apart than the last digit kept, so their prints end before it.
        return !single && scaled >= 0x1p54 ? magnitude : roundPrint(magnitude, digits);
    }

    private static double unscale(double scaled, long digits, double power) {
        return digits < 0 ? scaled * power : scaled / power;
    }

    private double roundPrint(double magnitude, long digits) {
        if (!Double.isFinite(magnitude)) {
            return magnitude;
        }
        int end = single ? printer.printFloat((float) magnitude, text, 0) : printer.printDouble(magnitude, text, 0);
        BigDecimal print = new BigDecimal(new String(text, 0, end, StandardCharsets.US_ASCII));
        int places = (int) Math.max(Math.min(digits, print.scale()), -MOST_PLACES);
        return print.setScale(places, RoundingMode.HALF_UP).doubleValue();
    }
}
