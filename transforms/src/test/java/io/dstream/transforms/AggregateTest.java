package io.dstream.transforms;

import static io.dstream.expr.Expr.call;
import static io.dstream.expr.Expr.col;
import static io.dstream.transforms.EveryChunkSize.failure;
import static io.dstream.transforms.EveryChunkSize.frameOf;
import static io.dstream.transforms.EveryChunkSize.result;
import static io.dstream.transforms.EveryChunkSize.rows;
import static io.dstream.transforms.EveryChunkSize.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.TypeException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AggregateTest {
    private static final DataFrame TRIPS = DataFrame.builder()
            .add("k", new String[] {"a", "a", "a", null, "a", "a"})
            .add("v", Type.INT64, 1, 3, null, null, 10, 14)
            .build();

    @Test
    void eachSegmentGivesARowLedByItsKeys() {
        assertThat(rows(
                        TRIPS,
                        rows -> rows.segment("k")
                                .aggregate("n = count()", "c = count(v)", "s = sum(v)", "m = mean(v)", "w = var(v)")))
                .containsExactly("k,n,c,s,m,w", "a,3,2,4,2.0,2.0", "null,1,0,null,null,null", "a,2,2,24,12.0,8.0");
    }

    @Test
    void expressionsGoInsideAndAroundAggregates() {
        assertThat(rows(TRIPS, rows -> rows.segment("k").aggregate("y = concat(K, max(v) - min(v), '/', sum(v * v))")))
                .containsExactly("k,y", "a,a2/10", "null,/", "a,a4/296");
        assertThat(rows(TRIPS, rows -> rows.aggregate(Map.of("y", call("sum", col("v").gt(2))))))
                .containsExactly("y", "3");
    }

    @Test
    void resultHasNoSegments() {
        assertThat(rows(TRIPS, rows -> rows.segment("k").aggregate("one = 1").aggregate("n = sum(one)")))
                .containsExactly("n", "3");
    }

    @Test
    void noInputGivesOneRowUnlessItIsSegmented() {
        assertThat(rows(TRIPS, rows -> rows.head(0).aggregate("n = count()", "s = sum(v)", "m = max(k)", "d = sd(v)")))
                .containsExactly("n,s,m,d", "0,null,null,null");
        assertThat(rows(TRIPS, rows -> rows.head(0).segment("k").aggregate("n = count()")))
                .containsExactly("k,n");
    }

    @ParameterizedTest
    @MethodSource("io.dstream.transforms.EdgeValues#types")
    void minMaxFirstAndLastTakeEveryType(Type type) {
        Random random = new Random(7);
        List<Object> edges = EdgeValues.of(type, random);
        List<List<Object>> segments = new ArrayList<>();
        List<Object> keys = new ArrayList<>();
        for (int key = 0; key < 150; key++) {
            List<Object> segment = new ArrayList<>();
            for (int left = random.nextInt(key % 2 == 0 ? 3 : 12); left >= 0; left--) {
                segment.add(random.nextInt(5) == 0 ? null : EdgeValues.pick(random, edges));
                keys.add(key);
            }
            segments.add(segment);
        }
        DataFrame input = DataFrame.builder()
                .add("k", Type.INT32, keys.toArray())
                .add("x", type, segments.stream().flatMap(List::stream).toArray())
                .build();

        DataFrame output = result(
                input, rows -> rows.segment("k").aggregate("a = min(x)", "b = max(x)", "c = first(x)", "d = last(x)"));

        assertThat(values(output, "a"))
                .isEqualTo(segments.stream()
                        .map(rows -> present(rows).min(EdgeValues::compare).orElse(null))
                        .toList());
        assertThat(values(output, "b"))
                .isEqualTo(segments.stream()
                        .map(rows -> present(rows).max(EdgeValues::compare).orElse(null))
                        .toList());
        assertThat(values(output, "c"))
                .isEqualTo(segments.stream().map(rows -> rows.get(0)).toList());
        assertThat(values(output, "d"))
                .isEqualTo(
                        segments.stream().map(rows -> rows.get(rows.size() - 1)).toList());
    }

    private static Stream<Object> present(List<Object> values) {
        return values.stream().filter(Objects::nonNull);
    }

    @Test
    void integerSumFailsOnlyIfTheTrueTotalOverflows() {
        Random random = new Random(8);
        for (Type type : List.of(Type.INT64, Type.UINT64, Type.DURATION)) {
            List<Object> edges = present(EdgeValues.of(type, random)).toList();
            for (int round = 0; round < 150; round++) {
                Object[] values = Stream.generate(() -> EdgeValues.pick(random, edges))
                        .limit(8)
                        .toArray();
                BigDecimal total =
                        Arrays.stream(values).map(EdgeValues::position).reduce(BigDecimal.ZERO, BigDecimal::add);
                Object expected = EdgeValues.valueOf(type, total.toBigIntegerExact());
                if (expected == null) {
                    assertThat(failure(frameOf(type, values), rows -> rows.aggregate("s = sum(x)")))
                            .hasMessageContaining("overflows " + type);
                } else {
                    assertThat(values(result(frameOf(type, values), rows -> rows.aggregate("s = sum(x)")), "s"))
                            .containsExactly(expected);
                }
            }
        }
    }

    @Test
    void overflowOfASumComesAfterTheRowsBeforeItAndCanBeGuarded() {
        DataFrame input = frameOf(Type.INT64, 1, 2, Long.MAX_VALUE, Long.MAX_VALUE, 3);

        assertThat(failure(input, rows -> rows.segment("x").aggregate("s = sum(x)")))
                .hasMessageStartingWith("row 3, result column \"s\": the sum, 18446744073709551614, overflows");
        assertThat(rows(input, rows -> rows.segment("x").aggregate("s = sum(x)").head(2)))
                .containsExactly("x,s", "1,1", "2,2");
        assertThat(rows(input, rows -> rows.aggregate("s = case when max(x) < 10 then sum(x) end")))
                .containsExactly("s", "null");
        assertThat(failure(input, rows -> rows.aggregate("s = max(x + 1)")))
                .hasMessageStartingWith("row 3, aggregate \"max(x + 1)\"");
    }

    @Test
    void floatSumKeepsWhatRoundingLosesAndItsInfinities() {
        double infinity = Double.POSITIVE_INFINITY;

        assertThat(sumAndMean(1.0, 1e100, 1.0, -1e100)).isEqualTo("2.0,0.5");
        assertThat(sumAndMean(1.0, infinity, 1.0)).isEqualTo("Infinity,Infinity");
        assertThat(sumAndMean(-infinity, null, 1.0)).isEqualTo("-Infinity,-Infinity");
        assertThat(sumAndMean(infinity, -infinity)).isEqualTo("NaN,NaN");
    }

    private static String sumAndMean(Object... values) {
        return rows(frameOf(Type.FLOAT64, values), rows -> rows.aggregate("s = sum(x)", "m = mean(x)"))
                .get(1);
    }

    @Test
    void meanAndVarianceStayAccurateWithALargeOffset() {
        Random random = new Random(9);
        BigInteger top = BigInteger.ONE.shiftLeft(64);

        assertMoments(Type.FLOAT64, Stream.generate(() -> 1e12 + random.nextGaussian()));
        assertMoments(Type.FLOAT64, Stream.concat(Stream.of(4e9), Stream.generate(random::nextDouble)));
        assertMoments(Type.INT64, Stream.generate(() -> Long.MIN_VALUE + random.nextInt(10)));
        assertMoments(Type.INT64, Stream.generate(random::nextLong));
        assertMoments(Type.INT8, Stream.generate(() -> -random.nextInt(100)));
        assertMoments(Type.UINT64, Stream.generate(() -> top.subtract(BigInteger.valueOf(1L + random.nextInt(10)))));
    }

    private static void assertMoments(Type type, Stream<?> source) {
        Object[] values = source.limit(2000).toArray();
        List<BigDecimal> exact = Arrays.stream(values).map(EdgeValues::position).toList();
        BigDecimal mean =
                exact.stream().reduce(BigDecimal.ZERO, BigDecimal::add).divide(BigDecimal.valueOf(2000));
        double variance = exact.stream()
                .map(value -> value.subtract(mean).pow(2))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .divide(BigDecimal.valueOf(1999), MathContext.DECIMAL128)
                .doubleValue();

        DataFrame output =
                result(frameOf(type, values), rows -> rows.aggregate("m = mean(x)", "v = var(x)", "s = sd(x)"));

        assertThat(output.column("m").asDoubles().get(0)).isCloseTo(mean.doubleValue(), withinPercentage(1e-13));
        assertThat(output.column("v").asDoubles().get(0)).isCloseTo(variance, withinPercentage(1e-10));
        assertThat(output.column("s").asDoubles().get(0)).isCloseTo(Math.sqrt(variance), withinPercentage(1e-10));
    }

    @Test
    void meanAndDeviationOfTimesAreTimes() {
        Instant start = Instant.parse("2200-01-01T00:00:00Z");
        DataFrame instants =
                frameOf(Type.INSTANT.withUnit(TickUnit.NANOS), start, start.plusNanos(3), start.plusNanos(6));
        DataFrame dates = frameOf(Type.DATE, LocalDate.parse("1969-12-30"), LocalDate.parse("1969-12-31"));
        DataFrame durations = frameOf(Type.DURATION, Duration.ofHours(1), Duration.ofHours(2));

        assertThat(rows(instants, rows -> rows.aggregate("m = mean(x)", "s = sd(x)")))
                .containsExactly("m,s", "2200-01-01T00:00:00.000000003Z,PT0.000000003S");
        assertThat(rows(dates, rows -> rows.aggregate("m = mean(x)"))).containsExactly("m", "1969-12-30T12:00:00");
        assertThat(rows(durations, rows -> rows.aggregate("m = mean(x)"))).containsExactly("m", "PT1H30M");
        assertThat(failure(dates, rows -> rows.aggregate("s = sum(x)"))).isInstanceOf(TypeException.class);
    }

    @Test
    void manyTinySegmentsComeOutInOrderAndAgainAfterAReset() {
        DataFrame input = DataFrame.builder()
                .add("x", LongStream.range(0, 30_000).toArray())
                .build();
        Pipeline pairs = Pipeline.from(input).mutate("k = x // 2").segment("k").aggregate("s = sum(x)");

        try (Dstream rows = pairs.open()) {
            assertThat(rows.next()).isTrue();
            rows.reset();
            LongStream.Builder sums = LongStream.builder();
            while (rows.next()) {
                Arrays.stream(rows.get("s").asLongs().toArray()).forEach(sums);
            }
            assertThat(sums.build().toArray())
                    .isEqualTo(LongStream.range(0, 15_000).map(k -> 4 * k + 1).toArray());
        }
    }

    @Test
    void columnOutsideAnAggregateAndAggregateInsideOneAreRefused() {
        assertThat(failure(TRIPS, rows -> rows.aggregate("y = v - mean(v)")))
                .isExactlyInstanceOf(PlanException.class)
                .hasMessageContaining("\"v\" has a value in each row");
        assertThat(failure(TRIPS, rows -> rows.aggregate("y = sum(max(v))")))
                .hasMessageContaining("inside another aggregate");
        assertThat(failure(TRIPS, rows -> rows.segment("k").aggregate("k = count()")))
                .hasMessageContaining("Two columns");
    }

    @Test
    void countIgnoresSegmentsAndReadsNoColumn() {
        assertThat(rows(TRIPS, rows -> rows.segment("k").count())).containsExactly("rows", "6");
        assertThat(Pipeline.from(TRIPS).count().explain()).contains("reads: no column");
    }

    @Test
    void schemaTableAsksForEveryColumnButReadsNoRow() {
        assertThat(rows(TRIPS, rows -> rows.convert("k", Type.UINT8).schemaTable()))
                .containsExactly("name,type", "k,uint8", "v,int64");
        assertThat(Pipeline.from(TRIPS).schemaTable().select("name").explain()).contains("reads: k, v");
    }
}
