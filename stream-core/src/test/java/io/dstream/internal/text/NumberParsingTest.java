package io.dstream.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberParsingTest {
    private static final String DIGITS_AROUND = "99999999999999999999";

    private final Random random = new Random(1);
    private final NumberParser parser = new NumberParser('.', ",");

    @Test
    void floatsRoundAsTheJdkDoes() {
        for (int round = 0; round < 300_000; round++) {
            String whole = new BigInteger(digits(1 + random.nextInt(random.nextBoolean() ? 4 : 15))).toString();
            String text = (random.nextBoolean() ? "-" : "") + whole + "." + digits(1 + random.nextInt(18));
            double expected = Double.parseDouble(text);

            BigDecimal written = new BigDecimal(text);
            boolean roundsBack = written.subtract(new BigDecimal(expected))
                            .abs()
                            .compareTo(BigDecimal.valueOf(5, written.scale() + 1))
                    <= 0;
            assertEquals(roundsBack ? expected : Double.NaN, plainDouble(text), text);
            assertThat(parse(text)).isTrue();
            assertEquals(expected, parser.toDouble(), text);
            String scientific = text + "e" + (random.nextInt(600) - 320);
            assertThat(parse(scientific)).isTrue();
            assertEquals(Double.parseDouble(scientific), parser.toDouble(), scientific);
            assertEquals(Float.parseFloat(scientific), parser.toFloat(), scientific);
        }
    }

    @Test
    void printsOfDoublesAreReadBackByTheHotPath() {
        for (int round = 0; round < 200_000; round++) {
            double power = Math.scalb(1.0, random.nextInt(80) - 30);
            double value = random.nextBoolean()
                    ? power * (1 + random.nextDouble())
                    : power + (random.nextInt(9) - 4) * Math.ulp(power) / 2;
            String text = new BigDecimal(value)
                    .round(new MathContext(16 + random.nextInt(3)))
                    .toPlainString();

            if (text.contains(".")) {
                assertEquals(Double.parseDouble(text), plainDouble(text), text);
            }
        }
    }

    @Test
    void integersAreExactOrRefused() {
        for (int round = 0; round < 200_000; round++) {
            BigInteger value = new BigInteger(1 + random.nextInt(66), random);
            value = random.nextBoolean() ? value : value.negate();
            String text = value.toString();

            boolean plain = value.abs().bitLength() < Long.SIZE;
            assertEquals(plain ? value.longValue() : PlainNumbers.DECLINED, plainLong(text), text);
            assertEquals(value.bitLength() < 64, parse(text) && parser.fitsLong(false), text);
            assertEquals(value.signum() >= 0 && value.bitLength() <= 64, parse(text) && parser.fitsLong(true), text);
            if (value.bitLength() <= 64) {
                assertEquals(value.longValue(), parser.toLong(), text);
            }
        }
    }

    @Test
    void theHotPathTakesOnlyPlainNumbers() {
        String alphabet = "0011223456789--..+eE, /:\u00e9\u0000";
        for (int round = 0; round < 500_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(13), 0, alphabet.length()).forEach(index -> text.append(alphabet.charAt(index)));
            String candidate = text.toString();

            boolean isInteger = candidate.matches("-?(0|[1-9][0-9]*)");
            boolean isFloat = candidate.matches("-?(0|[1-9][0-9]*)(\\.[0-9]+)?");
            assertEquals(
                    isInteger ? Long.parseLong(candidate) : PlainNumbers.DECLINED, plainLong(candidate), candidate);
            assertEquals(isFloat ? Double.parseDouble(candidate) : Double.NaN, plainDouble(candidate), candidate);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"6.009886e+04", "-1e-05", "1.5E7", "2.5e-300", "1.000000000000000056e-01", "-0.0e+00"})
    void exponentsAsProgramsPrintThemAreReadByTheHotPath(String text) {
        assertEquals(Double.parseDouble(text), plainScientific(text));
    }

    @Test
    void theHotPathReadsOnlyExponentsThatTheCarefulOneTakesWithoutDoubt() {
        List<String> marks = List.of("e", "E", "e-", "e+", "E-", "e--", "f+", ".e");
        for (int round = 0; round < 100_000; round++) {
            String text = (random.nextBoolean() ? "-" : "")
                    + digits(random.nextInt(4))
                    + (random.nextBoolean() ? "." + digits(random.nextInt(21)) : "")
                    + marks.get(random.nextInt(marks.size()))
                    + digits(random.nextInt(5));

            double value = plainScientific(text);

            if (!Double.isNaN(value)) {
                assertEquals(Double.parseDouble(text), value, text);
                assertThat(parse(text)).as(text).isTrue();
                assertThat(parser.looksLikeCode()
                                || parser.hasBareExponent()
                                || parser.isLostIn(value)
                                || parser.hasDigitsBeyond(value))
                        .as(text)
                        .isFalse();
            }
        }
    }

    @Test
    void anIntegerThatADoubleWouldRoundIsLeftToTheCarefulPath() {
        assertThat(plainDouble("9007199254740992")).isEqualTo(0x1p53);
        assertThat(plainDouble("9007199254740993")).isNaN();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                ".5 0.5",
                "5. 5",
                "+1.5 1.5",
                "1e3 1000",
                "1.5E-7 0.00000015",
                "1,234,567.5 1234567.5",
                "-inf -Infinity",
                "NAN NaN"
            })
    void otherSpellingsAreNumbers(String text, double expected) {
        assertThat(parse(text)).isTrue();
        assertEquals(expected, parser.toDouble());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-",
                ".",
                "e5",
                "1e",
                "1e+",
                "14D",
                "2f",
                "0x1p3",
                "1,23",
                "1,2345",
                "0,123",
                "1234,567",
                "1,",
                "--1",
                "1 2",
                ".inf"
            })
    void nearMissesAreNot(String text) {
        assertThat(parse(text)).isFalse();
    }

    @Test
    void wholeValuesInFloatSpellingAreExactIntegers() {
        assertThat(parse("9007199254740993.0") && parser.fitsLong(false)).isTrue();
        assertThat(parser.toLong()).isEqualTo(9007199254740993L);
        assertThat(parse("-1.2e3") && parser.fitsLong(false)).isTrue();
        assertThat(parser.toLong()).isEqualTo(-1200);
        assertThat(parse("1.0000000000000000001") && parser.fitsLong(false)).isFalse();
        assertThat(parse("1e999999999999") && parser.fitsLong(false)).isFalse();
    }

    private String digits(int count) {
        StringBuilder text = new StringBuilder();
        random.ints(count, 0, 10).forEach(text::append);
        return text.toString();
    }

    private boolean parse(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return parser.parse(bytes, 0, bytes.length);
    }

    private static double plainDouble(String text) {
        return PlainNumbers.parseDouble(surrounded(text), 1, 1 + text.getBytes(UTF_8).length, (byte) '.');
    }

    private static double plainScientific(String text) {
        return PlainNumbers.parseScientific(surrounded(text), 1, 1 + text.length(), (byte) '.');
    }

    private static long plainLong(String text) {
        return PlainNumbers.parseLong(surrounded(text), 1, 1 + text.getBytes(UTF_8).length);
    }

    private static byte[] surrounded(String text) {
        return ("9" + text + DIGITS_AROUND).getBytes(UTF_8);
    }

    @Test
    void shortFloatsAreExactlyWhatTheirPatternSays() {
        Random random = new Random(6);
        int count = 200_000;
        byte[] bytes = new byte[count + 32];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] =
                    (byte) (random.nextInt(30) == 0 ? random.nextInt() : "00123456789..,-".charAt(random.nextInt(15)));
        }
        int[] starts = IntStream.range(1, count + 1).toArray();
        int[] ends = IntStream.of(starts)
                .map(start -> start - 1 + random.nextInt(19))
                .toArray();
        double[] values = new double[count];
        int[] declined = new int[count];

        int declinedCount = new ShortFloats().read(bytes, starts, ends, count, (byte) '.', values, declined);

        Pattern plain = Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?");
        for (int row = 0; row < count; row++) {
            String text =
                    new String(bytes, starts[row], Math.max(ends[row] - starts[row], 0), StandardCharsets.ISO_8859_1);
            boolean isShort = plain.matcher(text).matches()
                    && text.chars().filter(Character::isDigit).count() <= 8;
            assertThat((Double) values[row]).as(text).isEqualTo(Double.valueOf(isShort ? text : "NaN"));
        }
        assertThat(Arrays.copyOf(declined, declinedCount))
                .isEqualTo(IntStream.range(0, count)
                        .filter(row -> Double.isNaN(values[row]))
                        .toArray());
    }

    @Test
    void whatPassesForAPlainNumberIsExactlyWhatItsPatternSays() {
        Random random = new Random(5);
        for (int round = 0; round < 200_000; round++) {
            byte[] bytes = new byte[32];
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] = random.nextInt(20) == 0
                        ? (byte) random.nextInt()
                        : (byte) "00123459..,-".charAt(random.nextInt(12));
            }
            int length = random.nextInt(11);
            String text = new String(bytes, 0, length, StandardCharsets.ISO_8859_1);

            assertThat(PlainNumbers.parseShortNatural(bytes, 0, length))
                    .as(text)
                    .isEqualTo(text.matches("0|[1-9][0-9]{0,7}") ? Long.parseLong(text) : -1);
            assertThat(PlainNumbers.parseLong(bytes, 0, length))
                    .as(text)
                    .isEqualTo(text.matches("-?(0|[1-9][0-9]*)") ? Long.parseLong(text) : PlainNumbers.DECLINED);
            assertThat((Double) PlainNumbers.parseDouble(bytes, 0, length, (byte) '.'))
                    .as(text)
                    .isEqualTo(Double.valueOf(text.matches("-?(0|[1-9][0-9]*)(\\.[0-9]+)?") ? text : "NaN"));
        }
    }
}
