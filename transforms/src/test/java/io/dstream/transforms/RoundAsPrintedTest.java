package io.dstream.transforms;

import static io.dstream.transforms.EveryChunkSize.frameOf;
import static io.dstream.transforms.EveryChunkSize.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundAsPrintedTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            round(1.005, 2)                                | 1.01
            round(-2.675, 2)                               | -2.68
            round(1.0049999999999997, 2)                   | 1.0
            round(0.49999999999999994)                     | 0.0
            round(2.5e25, -25) = 3e25                      | true
            round(cast(1.005 as float32), 2)               | 1.01
            round(cast(0.1 as float32), 12)                | 0.1
            round(1.5, 9223372036854775807)                | 1.5
            round(1.5, -9223372036854775807)               | 0.0
            round(-1 / 0, 2)                               | -Infinity
            round(0 / 0, 2)                                | NaN
            cast(round(1.005, 2) as decimal(5,2))          | 1.01
            cast(cast(1.005 as float32) as decimal(5,3))   | 1.005
            """)
    void example(String expression, String expected) {
        assertThat(rows(frameOf(Type.INT64, 1), rows -> rows.mutate("x = " + expression)))
                .containsExactly("x", expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"float64", "float32"})
    void tiesAndTheirNeighboursRoundAsTheirDigitsDo(String type) {
        Random random = new Random(1);
        boolean single = type.equals("float32");
        Object[] values = new Object[100_000];
        long[] digits = new long[values.length];
        for (int row = 0; row < values.length; row++) {
            int places = random.nextInt(20) == 0 ? random.nextInt(-15, single ? 45 : 325) : random.nextInt(-15, 24);
            String tie = (random.nextLong() >> random.nextInt(6, 64)) + ".5e" + -places;
            int steps = random.nextInt(-2, 3);
            float narrow = Float.parseFloat(tie);
            double wide = Double.parseDouble(tie);
            values[row] = single ? narrow + steps * Math.ulp(narrow) : wide + steps * Math.ulp(wide);
            digits[row] = (long) places + (random.nextInt(4) == 0 ? random.nextInt(-3, 4) : 0);
        }
        DataFrame input = DataFrame.builder()
                .add("x", Type.parse(type), values)
                .add("d", digits)
                .build();

        Column rounded = Pipeline.from(input).mutate("x = round(x, d)").getCol("x");

        Column given = input.column("x");
        for (int row = 0; row < values.length; row++) {
            BigDecimal expected = new BigDecimal(given.text(row)).setScale((int) digits[row], RoundingMode.HALF_UP);
            assertThat(rounded.asDoubles().get(row))
                    .as("round(%s, %d)", given.text(row), digits[row])
                    .isEqualTo(Double.parseDouble(expected.toString()));
        }
    }
}
