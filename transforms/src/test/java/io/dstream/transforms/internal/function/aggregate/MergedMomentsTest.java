package io.dstream.transforms.internal.function.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.transforms.Pipeline;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds variances and correlations of awkward values to their promises, wherever morsels are cut. */
class MergedMomentsTest {
    private static final int ROWS = 100_000;

    private static Pipeline table(double[] values, int chunkSize) {
        return Pipeline.from(DataFrame.builder().add("v", values).build().chunkSize(chunkSize));
    }

    private static double result(Pipeline totals) {
        try (Dstream rows = totals.open()) {
            assertThat(rows.next()).isTrue();
            return rows.get("r").asDoubles().get(0);
        }
    }

    private static void assertVarianceIsExact(double[] values, int chunkSize) {
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal squares = BigDecimal.ZERO;
        for (double value : values) {
            BigDecimal exact = new BigDecimal(value);
            sum = sum.add(exact);
            squares = squares.add(exact.multiply(exact));
        }
        long count = values.length;
        double expected = squares.multiply(BigDecimal.valueOf(count))
                .subtract(sum.multiply(sum))
                .divide(BigDecimal.valueOf(count * (count - 1)), MathContext.DECIMAL128)
                .doubleValue();
        assertThat(result(table(values, chunkSize).aggregate("r = var(v)")))
                .isCloseTo(expected, withinPercentage(1e-11));
        assertThat(result(table(values, chunkSize).aggregate(List.of("k = v is null"), "r = var(v)")))
                .isCloseTo(expected, withinPercentage(1e-11));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 1e15 / 3, 1e-160 / 3, Double.MAX_VALUE})
    void equalValuesHaveNoVariance(double value) {
        double[] values = new double[3_000];
        Arrays.fill(values, value);
        assertVarianceIsExact(values, 1_000);
    }

    @Test
    void aLargeOffsetCostsNoDigits() {
        assertVarianceIsExact(new Random(3).doubles(ROWS, 1e14, 1e14 + 1).toArray(), 5_000);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, -(1L << 51), (1L << 52) - 2_000, Long.MAX_VALUE - 4_001, Long.MIN_VALUE})
    void integersLoseNoDigitsWhetherOrNotFloatsHoldThem(long offset) {
        long[] values = LongStream.range(0, 4_000).map(row -> offset + row).toArray();
        // Every other of 3000 integers in a row.
        Pipeline odd = Pipeline.from(
                        DataFrame.builder().add("v", values).build().chunkSize(1_000))
                .mutate("v = case when v > " + (offset + 1_000) + " and v % 2 != 0 then v end", "k = 'all'");

        assertThat(result(odd.aggregate(List.of("k"), "r = var(v)")))
                .isCloseTo(4 * 1_500 * 1_501 / 12.0, withinPercentage(1e-11));
    }

    @ParameterizedTest
    @ValueSource(longs = {1_700_000_000_000_123L, 4_000_000_000_000_123L, -4_000_000_000_000_077L})
    void oneValueThatDiffersInItsLastDigitGivesAllTheVariance(long usual) {
        long[] values = new long[8_000];
        Arrays.fill(values, usual);
        values[7]++;
        Pipeline integers = Pipeline.from(DataFrame.builder().add("v", values).build());

        assertThat(result(integers.aggregate(List.of("k = v is null"), "r = var(v)")))
                .isCloseTo(1.0 / values.length, withinPercentage(1e-11));
        assertVarianceIsExact(Arrays.stream(values).asDoubleStream().toArray(), values.length);
    }

    @Test
    void nullsAreLeftOutOfLargeGroupsEvenIfAMorselHasNothingElse() {
        double[] rows = IntStream.range(0, 4_000).asDoubleStream().toArray();
        // The odd numbers from 1001 to 3999, which are 1500.
        Pipeline odd = table(rows, 1_000).mutate("v = case when v > 1000 and v % 2 = 1 then v end", "k = 'all'");

        assertThat(result(odd.aggregate(List.of("k"), "r = mean(v)"))).isEqualTo(2_500);
        assertThat(result(odd.aggregate(List.of("k"), "r = var(v)")))
                .isCloseTo(4 * 1_500 * 1_501 / 12.0, withinPercentage(1e-11));
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 1_000, ROWS})
    void theSquaresThatFollowAnOutlierCount(int chunkSize) {
        double[] values = new Random(1).doubles(ROWS).toArray();
        values[0] = 1e8;
        assertVarianceIsExact(values, chunkSize);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 1_000})
    void aMergeOverflowsOnlyIfItsResultDoes(int chunkSize) {
        double[] values = IntStream.range(0, 4_000)
                .mapToDouble(row -> row < 2_000 ? 0 : 1e152)
                .toArray();
        assertVarianceIsExact(values, chunkSize);
        assertThat(result(table(values, chunkSize).aggregate("r = corr(v, -v)")))
                .isCloseTo(-1, withinPercentage(1e-10));
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 1_000})
    void theLowestFloatAsAPlaceholderMakesAVarianceInfinite(int chunkSize) {
        double[] values = new double[4_000];
        values[1_000] = -Double.MAX_VALUE;
        assertThat(result(table(values, chunkSize).aggregate("r = var(v)"))).isEqualTo(Double.POSITIVE_INFINITY);
    }

    /** Where a step starts to spill depends on timing, and the cuts after it on that. */
    @Test
    void noBitDependsOnTheCutsOfAStepThatCanSpill() {
        double[] values = new Random(2).doubles(20_000).toArray();
        List<UnaryOperator<Pipeline>> jobs = List.of(
                rows -> rows.aggregate("n = count_distinct(v)", "r = corr(v, v * 1000 % 1)"),
                rows -> rows.distinct("v").aggregate("r = corr(v, v * 1000 % 1)"),
                rows -> rows.sort("v").aggregate("r = sd(v)"));
        for (UnaryOperator<Pipeline> job : jobs) {
            Pipeline spilled = table(values, 700).with(Settings.defaults().withMemory(1 << 20));
            assertThat(result(job.apply(spilled))).isEqualTo(result(job.apply(table(values, 5_000))));
        }
    }
}
