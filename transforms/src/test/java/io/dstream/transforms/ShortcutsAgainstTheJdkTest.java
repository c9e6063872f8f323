package io.dstream.transforms;

import static io.dstream.transforms.EveryChunkSize.values;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Some functions take a quicker way than the JDK's, which must lead to the same place. */
class ShortcutsAgainstTheJdkTest {
    private static final int ROWS = 5000;
    private static final double[] EDGES = {
        0, -0.0, 0.1, 1, -1, 0.3, 1e300, Double.MIN_VALUE, Double.NaN, Double.POSITIVE_INFINITY
    };

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void theRemainderOfFloatsIsExact() {
        Object[] xs = some(this::anyFloat);
        Object[] ys = some(this::anyFloat);
        List<Object> remainders = compute("abs(x) % abs(y)", Type.FLOAT64, xs, ys);

        for (int row = 0; row < ROWS; row++) {
            assertThat(remainders.get(row)).isEqualTo(Math.abs((Double) xs[row]) % Math.abs((Double) ys[row]));
        }
    }

    @Test
    void inverseSinesAreWithinTwoUnitsOfTheLastPlace() {
        Object[] xs = some(() -> random.nextBoolean() ? anyFloat() : 1 - Math.pow(2, random.nextDouble(-53, 1)));
        List<Object> sines = compute("asin(x)", Type.FLOAT64, xs, xs);
        List<Object> cosines = compute("acos(x)", Type.FLOAT64, xs, xs);

        for (int row = 0; row < ROWS; row++) {
            assertThat(placesApart((Double) sines.get(row), StrictMath.asin((Double) xs[row])))
                    .isLessThan(3);
            assertThat(placesApart((Double) cosines.get(row), StrictMath.acos((Double) xs[row])))
                    .isLessThan(3);
        }
    }

    @Test
    void floatsAreOrderedAgainstAConstantWithNaNLast() {
        Object[] xs = Arrays.stream(EDGES)
                .flatMap(edge -> Arrays.stream(new double[] {edge, -edge, Math.nextUp(edge), Math.nextDown(edge)}))
                .boxed()
                .toArray();
        String orders = "[x < #, x <= #, not (x <= #), x >= #, if(x < #, true, false), if(x > #, true, false)]";
        for (Object constant : xs) {
            List<Object> answers = compute(orders.replace("#", "'" + constant + "'::float64"), Type.FLOAT64, xs, xs);

            for (int row = 0; row < xs.length; row++) {
                int sign = Double.compare((Double) xs[row] + 0.0, (Double) constant + 0.0);
                assertThat(answers.get(row))
                        .as("%s against %s", xs[row], constant)
                        .isEqualTo(List.of(sign < 0, sign <= 0, sign > 0, sign >= 0, sign < 0, sign > 0));
            }
        }
    }

    @Test
    void aSmallWholePowerIsRoundedOnce() {
        Object[] xs = some(this::anyFloat);
        Object[] ys = some(() -> (double) random.nextInt(2, 9));
        List<Object> powers = compute("pow(x, y)", Type.FLOAT64, xs, ys);

        for (int row = 0; row < ROWS; row++) {
            double x = (Double) xs[row];
            double y = (Double) ys[row];
            assertThat(powers.get(row))
                    .isEqualTo(
                            Double.isFinite(x) && Math.abs(x) > 1e-30
                                    ? new BigDecimal(x).pow((int) y).doubleValue()
                                    : StrictMath.pow(x, y));
        }
    }

    @Test
    void aClockIsTheDurationOfItsPartsInIso8601() {
        Object[] xs = some(() -> pick("", "", "-", "+")
                + pick("0", "36", "007", "", "99999999999999999999")
                + pick(":00", ":59", ":07", ":60", ":5")
                + pick(":00", ":59", ":60", ":5", ".30", "")
                + pick("", "", ".5", ".000001", ".", ".5s", ".1234560000", "0"));
        List<Object> durations = compute("try_cast(x as duration)", Type.STRING, xs, xs);

        for (int row = 0; row < ROWS; row++) {
            String iso =
                    ((String) xs[row]).replaceFirst("^(-?)(\\d+):([0-5]\\d):([0-5]\\d(?:\\.\\d+)?)$", "$1PT$2H$3M$4S");
            assertThat(durations.get(row)).as("%s", xs[row]).isEqualTo(durationOrNull(iso));
        }
    }

    @Test
    void aDurationInIso8601MayStartInAnyWay() {
        Object[] xs = some(() -> pick("", "-", "+")
                + pick("P", "p", "")
                + pick("", "2D", "-2d")
                + pick("T", "t", "")
                + pick("", "+3H", "-1.5S", "x"));
        List<Object> durations = compute("try_cast(x || '0S' as duration)", Type.STRING, xs, xs);

        for (int row = 0; row < ROWS; row++) {
            assertThat(durations.get(row)).as("%s", xs[row]).isEqualTo(durationOrNull(xs[row] + "0S"));
        }
    }

    private static @Nullable Duration durationOrNull(String iso) {
        try {
            return Duration.parse(iso);
        } catch (DateTimeParseException notADuration) {
            return null;
        }
    }

    @Test
    void aFloatBecomesTheDecimalThatItPrintsAs() {
        Object[] cents = some(() -> BigDecimal.valueOf(random.nextLong(-99_999_999, 100_000_000), 2));
        Object[] xs =
                Stream.of(cents).map(each -> ((BigDecimal) each).doubleValue()).toArray();

        assertThat(compute("x::decimal(8,2)", Type.FLOAT64, xs, xs)).containsExactly(cents);
        for (double misfit : new double[] {0.1 + 0.2, 1e6, 0.001, Double.NaN}) {
            Object[] pair = {2.5, misfit};
            assertThat(compute("try_cast(x as decimal(8,2))", Type.FLOAT64, pair, pair))
                    .containsExactly(new BigDecimal("2.50"), null);
        }
    }

    @Test
    void plainNumbersAreReadAsPaddedOnesAre() {
        Object[] texts = some(() -> pick("", "", "-", "+", "0")
                + (random.nextLong() >>> random.nextInt(64))
                + pick("", "", "", ".0", ".25", "e2", "x"));

        for (String type : List.of("int8", "uint32", "int64", "float64")) {
            assertThat(compute("try_cast(x as " + type + ")", Type.STRING, texts, texts))
                    .isEqualTo(compute("try_cast(' ' || x as " + type + ")", Type.STRING, texts, texts));
        }
    }

    @Test
    void zerosAfterThePointLeaveAnIntegerWhole() {
        Object[] texts = {"-120.00", "7.", "7.01", ".5", "9223372036854775807.0", "9223372036854775808.0"};

        assertThat(compute("try_cast(x as int64)", Type.STRING, texts, texts))
                .containsExactly(-120L, 7L, null, null, Long.MAX_VALUE, null);
    }

    @Test
    void textsWithLongCommonStartsAreOrderedByTheirRest() {
        Supplier<Object> text = () -> "a".repeat(random.nextInt(26)) + pick("", "", "\0", "b", "é", "aaaaaaaab");
        Object[] xs = some(text);
        Object[] ys = some(text);
        List<Object> signs = compute("case when x < y then -1 when x > y then 1 else 0 end", Type.STRING, xs, ys);

        for (int row = 0; row < ROWS; row++) {
            assertThat(signs.get(row)).isEqualTo((long) Integer.signum(((String) xs[row]).compareTo((String) ys[row])));
        }
    }

    private static List<Object> compute(String expression, Type type, Object[] xs, Object[] ys) {
        DataFrame input =
                DataFrame.builder().add("x", type, xs).add("y", type, ys).build();
        return values(Pipeline.from(input).mutate("z = " + expression).memCopy(), "z");
    }

    private static long placesApart(double one, double other) {
        return Math.abs(Double.doubleToLongBits(one) - Double.doubleToLongBits(other));
    }

    private double anyFloat() {
        return switch (random.nextInt(4)) {
            case 0 -> EDGES[random.nextInt(EDGES.length)];
            case 1 -> random.nextInt(-100, 100) / 10.0;
            default -> Math.scalb(random.nextDouble(-1, 1), random.nextInt(-40, 40));
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static Object[] some(Supplier<Object> values) {
        return Stream.generate(values).limit(ROWS).toArray();
    }
}
