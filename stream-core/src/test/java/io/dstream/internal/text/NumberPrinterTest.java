package io.dstream.internal.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberPrinterTest {
    private final Random random = new Random(2);
    private final NumberPrinter printer = new NumberPrinter();
    private final byte[] out = new byte[NumberPrinter.ROOM];

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0",
                "-0.0",
                "1.0",
                "48250000.0",
                "0.7999999999999999",
                "0.00002",
                "0.00001",
                "9.9e-6",
                "1e-7",
                "9999999999999998.0",
                "1e16",
                "1.5e300",
                "-123456.789",
                "1000000000000000.0",
                "5e-324",
                "1e23",
                "2e23",
                "1.7976931348623157e308",
                "NaN",
                "Infinity",
                "-Infinity",
                "0.000012345678901234"
            })
    void doublesAreSpeltAsPromised(String text) {
        assertEquals(text, print(Double.parseDouble(text)));
    }

    @Test
    void doublesHaveTheDigitsThatJacksonFinds() {
        for (int round = 0; round < 200_000; round++) {
            checkDouble(Double.longBitsToDouble(random.nextLong() >>> 1));
            checkDouble(random.nextInt(2_000_000_000) / Math.pow(10, random.nextInt(14)));
            checkDouble(random.nextInt(1000) / 10.0 - random.nextInt(900) / 10.0);
        }
        for (int exponent = -1074; exponent <= 1023; exponent++) {
            double power = Math.scalb(1.0, exponent);
            checkDouble(power);
            checkDouble(Math.nextDown(power));
            checkDouble(Math.nextUp(power));
        }
    }

    @Test
    void floatsHaveTheDigitsThatJacksonFinds() {
        for (int round = 0; round < 200_000; round++) {
            float value = round < 277 ? Math.scalb(1f, round - 149) : Float.intBitsToFloat(random.nextInt());
            if (Float.isFinite(value)) {
                String text = new String(out, 0, printer.printFloat(value, out, 0), US_ASCII);
                assertEquals(value, Float.parseFloat(text));
                assertShortest(NumberOutput.toString(value, true), text);
            }
        }
    }

    @Test
    void integersPrintAsTheJdkDoes() {
        for (int round = 0; round < 200_000; round++) {
            long value = round == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
            assertEquals(Long.toString(value), new String(out, 0, NumberPrinter.printLong(value, out, 0), US_ASCII));
            assertEquals(
                    Long.toUnsignedString(value),
                    new String(out, 0, NumberPrinter.printUnsigned(value, out, 0), US_ASCII));
        }
    }

    private void checkDouble(double value) {
        if (Double.isFinite(value)) {
            String text = print(value);
            assertEquals(value, Double.parseDouble(text));
            assertShortest(NumberOutput.toString(value, true), text);
            boolean plain = value == 0 || (Math.abs(value) >= 1e-5 && Math.abs(value) < 1e16);
            assertTrue(text.matches(plain ? "-?(0|[1-9]\\d*)\\.(0|\\d*[1-9])" : "-?[1-9](\\.\\d*[1-9])?e-?\\d+"), text);
        }
    }

    /** Java's rule asks for two digits where one would do, so there ours may be shorter. */
    private static void assertShortest(String oracle, String text) {
        BigDecimal expected = new BigDecimal(oracle).stripTrailingZeros();
        BigDecimal actual = new BigDecimal(text).stripTrailingZeros();
        if (actual.precision() != 1 || expected.precision() != 2) {
            assertEquals(expected, actual);
        }
    }

    private String print(double value) {
        return new String(out, 0, printer.printDouble(value, out, 0), US_ASCII);
    }
}
