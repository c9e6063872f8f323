package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertColumn;
import static io.dstream.sources.csv.Reads.column;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongFractionsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "12345678901234567.89",
                "-99999999999999.99",
                "123456789012345.68",
                "9007199254740993.0",
                "1000000000.123456789",
                "33.3333333333333333",
                "3.3333333333333333",
                "1.0000000000000001",
                "3.14159265358979323846",
                "-999999999.123456789",
                "1.234567890123456789012e5",
                "0.0000000000000000001234567890123456789"
            })
    void digitsThatAFloatWouldLoseMakeADecimal(String value) {
        BigDecimal exact = new BigDecimal(value);
        String others = new BigDecimal("1.5").setScale(exact.scale()) + " | null | "
                + new BigDecimal(2).setScale(exact.scale());

        assertColumn(
                column(",", "1.5", "NA", "2", value),
                Type.decimal(38, exact.scale()) + ": " + others + " | " + exact.toPlainString());
    }

    @Test
    void plainDecimalsOfEveryLengthAreExact() {
        Random random = new Random(3);
        List<BigDecimal> values = new ArrayList<>(List.of(new BigDecimal("0.1234567890123456789")));
        for (int count = 0; count < 2000; count++) {
            int places = 1 + random.nextInt(19);
            BigInteger digits = new BigInteger(1 + random.nextInt(3 * (places + 19)), random);
            values.add(new BigDecimal(random.nextBoolean() ? digits : digits.negate(), places));
        }
        String text = values.stream().map(BigDecimal::toPlainString).collect(Collectors.joining("\n", "v\n", "\n"));

        Column read = Csv.parse(text).getCol("v");

        assertThat(read.size()).isEqualTo(values.size());
        for (int row = 0; row < read.size(); row++) {
            assertThat(read.getObject(row)).isEqualTo(values.get(row).setScale(19));
        }
    }

    @Test
    void theScaleFitsEveryValue() {
        assertColumn(
                column(";", "12345678901234567,89", "9007199254740993", "1.200,125", "2e-4"),
                "decimal(38,4): 12345678901234567.8900 | 9007199254740993.0000 | 1200.1250 | 0.0002");
        assertColumn(column(",", "12345678901234567.89", "1.500"), "decimal(38,3): 12345678901234567.890 | 1.500");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NaN",
                "1e-30",
                "123456789012345678901234567890123456789.5",
                "123456789012345678901234567890123456.125"
            })
    void whatNoDecimalHoldsStaysText(String value) {
        assertColumn(
                column(",", "12345678901234567.89", value),
                "string: 12345678901234567.89 | " + value,
                "no decimal of 38 digits");
    }

    @Test
    void oneChangedFractionAmongPrintsOfFloatsIsKept() {
        List<String> prints = new ArrayList<>(List.of("0.30000000000000005"));
        new Random(3)
                .doubles(100)
                .forEach(value -> prints.add(
                        new BigDecimal(value).round(new MathContext(17)).toPlainString()));

        assertThat(Reads.read(column(",", prints.toArray(String[]::new))).table())
                .contains("v:decimal", "k|0.30000000000000005");
        assertColumn(
                column(",", "0.33333333333333333", "NaN"), "string: 0.33333333333333333 | NaN", "no decimal of 38");
    }

    @Test
    void aDeclaredTypeTakesThem() {
        Csv csv = column(";", "1,5", "12345678901234567,89");

        assertColumn(csv.type("v", Type.parse("decimal(20,2)")), "decimal(20,2): 1.50 | 12345678901234567.89");
        assertThat(csv.type("v", Type.FLOAT64).memCopy().column("v").asDoubles().toArray())
                .containsExactly(1.5, 12345678901234568.0);
    }

    @Test
    void printsOfFloatsAreFloats() {
        Random random = new Random(1);
        List<String> prints = new ArrayList<>(List.of("0.10000000000000000000", "123456789012345680000.0"));
        for (int index = 0; index < 2000; index++) {
            double value = random.nextGaussian() * Math.pow(10, random.nextInt(28) - 10);
            BigDecimal exact = new BigDecimal(value);
            prints.add(Double.toString(value));
            prints.add(exact.setScale(1 + random.nextInt(40), RoundingMode.HALF_EVEN)
                    .toPlainString());
            prints.add(exact.round(new MathContext(17)).toPlainString().replaceAll("^-?\\d+$", "$0.0"));
            prints.add(String.format(Locale.ROOT, "%.18e", exact));
        }

        assertThat(column(",", prints.toArray(String[]::new))
                        .memCopy()
                        .column("v")
                        .asDoubles()
                        .toArray())
                .containsExactly(
                        prints.stream().mapToDouble(Double::parseDouble).toArray());
    }

    @Test
    void aLargeFractionIsAFloatJustIfItsFloatRoundsBackToIt() {
        Random random = new Random(2);
        StringBuilder row = new StringBuilder("k");
        List<Type> expected = new ArrayList<>(List.of(Type.STRING));
        for (int index = 0; index < 3000; index++) {
            String text = digits(random, 10 + random.nextInt(10)) + "." + digits(random, 1 + random.nextInt(12));
            BigDecimal written = new BigDecimal(text);
            BigDecimal nearest = new BigDecimal(Double.parseDouble(text));
            BigDecimal halfOfLastPlace = BigDecimal.valueOf(5, written.scale() + 1);
            boolean kept = written.subtract(nearest).abs().compareTo(halfOfLastPlace) <= 0;
            row.append(',').append(text);
            expected.add(kept ? Type.FLOAT64 : Type.decimal(38, written.scale()));
        }

        assertThat(Csv.parse(row + "\n").noHeader().schema().fields())
                .extracting(Field::type)
                .isEqualTo(expected);
    }

    private static String digits(Random random, int count) {
        StringBuilder digits = new StringBuilder();
        random.ints(count, 1, 10).forEach(digits::append);
        return digits.toString();
    }
}
