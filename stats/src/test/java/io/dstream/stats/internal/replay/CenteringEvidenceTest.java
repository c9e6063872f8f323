package io.dstream.stats.internal.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class CenteringEvidenceTest {
    private static boolean looksCentered(double mean, double scale, DoubleStream values) {
        CenteringEvidence evidence = new CenteringEvidence(
                new Assignment("x", Expr.col("x").minus(mean).divide(scale)));
        evidence.add(Column.of(Type.FLOAT64, values.boxed().toArray()).asDoubles());
        return evidence.restoresToShortNumbers();
    }

    @Test
    void centeredRowsAreToldFromRawOnesAtAnyMagnitude() {
        Random random = new Random(1);
        for (int trial = 0; trial < 5000; trial++) {
            double divisor = Math.pow(10, random.nextInt(9));
            double mean = random.nextGaussian() * 1000 / divisor;
            double scale = random.nextBoolean() ? 1 : random.nextDouble(1, 1000) / divisor;
            double[] raw = random.ints(3, -9999, 9999)
                    .mapToDouble(whole -> whole / divisor)
                    .toArray();

            assertThat(looksCentered(mean, scale, DoubleStream.of(raw).map(value -> (value - mean) / scale)))
                    .isTrue();
            assertThat(looksCentered(mean, scale, DoubleStream.of(raw))).isFalse();
            assertThat(looksCentered(mean, scale, DoubleStream.of(raw[0]))).isFalse();
            assertThat(looksCentered(mean, scale, DoubleStream.of(random.nextGaussian() / divisor)))
                    .isFalse();
        }
    }

    @Test
    void aShortMeanIsFoundButNotByCoincidence() {
        assertThat(looksCentered(50.123, 1, DoubleStream.of(-3.123, 0.877, 11.877)))
                .isTrue();
        assertThat(looksCentered(50.123, 1, DoubleStream.generate(() -> 0.877).limit(9)))
                .isFalse();
        assertThat(looksCentered(
                        5.5, 1, DoubleStream.iterate(0.5, value -> value + 1).limit(99)))
                .isFalse();
        assertThat(looksCentered(0, 1, DoubleStream.of(0, 1, 1e300, Double.MIN_VALUE)))
                .isFalse();
    }
}
