package io.dstream.testing.operator.segment;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DiffChunkTest {
    private static List<Object> differences(Mode mode, int order, Type type, Object... values) {
        return Typed.valuesOf(mode.from(Typed.column(type, values)).diffChunk("v", order), "v_d" + order);
    }

    @EveryMode
    void secondDifferencesStayWithinSegmentsAndShortOnesVanish(Mode mode) {
        Pipeline trips = mode.csv("trip,speed,gear\n1,10,1\n1,13,2\n1,19,3\n1,20,4\n2,50,5\n3,5,6\n3,5,7\n3,8,8\n");

        assertRows(trips.segment("trip").diffChunk("speed", 2), """
                trip,speed,speed_d2,gear
                1,19,3,3
                1,20,-5,4
                3,8,3,8
                """);
    }

    @EveryMode
    void withoutSegmentsTheWholeStreamIsOne(Mode mode) {
        assertRows(mode.csv("v\n1\n2\n4\n8\n16\n").diffChunk("v", 1), "v,v_d1\n2,1\n4,2\n8,4\n16,8\n");
    }

    @EveryMode
    void theKthDifferenceOfAKthPowerIsKFactorial(Mode mode) {
        long factorial = 1;
        for (int order = 1; order <= 9; order++) {
            int power = order;
            factorial *= order;
            long[] powers = LongStream.range(0, 40)
                    .map(row -> (long) Math.pow((double) (row % 20), power))
                    .toArray();
            DataFrame frame = DataFrame.builder()
                    .add("k", LongStream.range(0, 40).map(row -> row / 20).toArray())
                    .add("v", powers)
                    .build();

            assertThat(Typed.valuesOf(mode.from(frame).segment("k").diffChunk("v", order), "v_d" + order))
                    .hasSize(2 * (20 - order))
                    .containsOnly(factorial);
        }
    }

    @EveryMode
    void severalColumnsDropAsManyRowsAsTheHighestOrder(Mode mode) {
        Pipeline rows = mode.csv("a,b\n1,1.5\n4,2.0\n9,4.0\n16,3.5\n");

        assertRows(rows.diffChunk(Map.of("a", 2, "b", 1)), "a,a_d2,b,b_d1\n9,2,4.0,2.0\n16,2,3.5,-0.5\n");
    }

    @EveryMode
    void narrowAndUnsignedIntegersDifferAsInt64(Mode mode) {
        for (Typed typed : Typed.all()) {
            if (typed.type().isInteger() && !typed.type().name().endsWith("64")) {
                long range = (long) typed.high() - (long) typed.low();
                assertThat(differences(
                                mode, 1, typed.type(), typed.values("LHL").toArray()))
                        .containsExactly(range, -range);
            }
        }
        assertThat(differences(
                        mode, 1, Type.UINT64, Long.MAX_VALUE, BigInteger.TWO.pow(63), Typed.MAX_UINT64, Long.MAX_VALUE))
                .containsExactly(1L, Long.MAX_VALUE, Long.MIN_VALUE);
    }

    @EveryMode
    void floatsDifferAsFloat64(Mode mode) {
        assertThat(differences(mode, 1, Type.FLOAT32, 0.1f, 1e8f)).containsExactly(1e8 - (double) 0.1f);
        assertThat(differences(mode, 1, Type.FLOAT64, 1, Double.NaN, 2, 2.5, Double.POSITIVE_INFINITY))
                .containsExactly(Double.NaN, Double.NaN, 0.5, Double.POSITIVE_INFINITY);
    }

    @EveryMode
    void datesDifferInDaysAndOtherTimesInDurations(Mode mode) {
        LocalDateTime noon = LocalDateTime.of(1969, 12, 31, 12, 0);
        Instant start = Instant.parse("2026-01-01T00:00:00Z");

        assertThat(differences(mode, 1, Type.DATE, LocalDate.of(2024, 2, 28), LocalDate.of(2024, 3, 1)))
                .containsExactly(2L);
        assertThat(differences(mode, 2, Type.TIMESTAMP, noon, noon.plusHours(13), noon.plusHours(14)))
                .containsExactly(Duration.ofHours(-12));
        assertThat(differences(mode, 1, Typed.NANO_TIMESTAMP, noon, noon.minusNanos(1)))
                .containsExactly(Duration.ofNanos(-1));
        assertThat(differences(mode, 1, Type.INSTANT, start, start.plusMillis(1500)))
                .containsExactly(Duration.ofMillis(1500));
        assertThat(differences(mode, 1, Type.DURATION, Duration.ofSeconds(5), Duration.ofSeconds(2)))
                .containsExactly(Duration.ofSeconds(-3));
    }

    @EveryMode
    void aNullSpoilsExactlyTheDifferencesThatUseIt(Mode mode) {
        assertThat(differences(mode, 2, Type.INT64, 1, 2, 4, null, 5, 7, 10, 14))
                .containsExactly(1L, null, null, null, 1L, 1L);
        assertRows(
                mode.csv("k,v\n1,1.0\n1,\n2,3.0\n2,5.0\n").segment("k").diffChunk("v", 1),
                "k,v,v_d1\n1,,\n2,5.0,2.0\n");
    }

    @EveryMode
    void anOverflowNamesItsRow(Mode mode) {
        assertThatThrownBy(() -> differences(mode, 1, Type.INT64, 0, 1, 2, -2, Long.MAX_VALUE))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("row 5", "v_d1", "9223372036854775807", "overflows");
        assertThatThrownBy(() -> differences(mode, 1, Type.UINT64, 0, Typed.MAX_UINT64))
                .hasMessageContainingAll("row 2", "overflows");
        assertThatThrownBy(() -> differences(mode, 2, Type.INT64, 0, Long.MAX_VALUE, 0))
                .hasMessageContainingAll("row 3", "overflows");
    }

    @EveryMode
    void whatIsNeverSubtractedCannotOverflow(Mode mode) {
        Pipeline rows = mode.from(DataFrame.builder()
                .add("k", new int[] {1, 1, 2, 2, 2, 2})
                .add(
                        "v",
                        Type.INT64,
                        Long.MAX_VALUE,
                        Long.MAX_VALUE,
                        Long.MIN_VALUE,
                        null,
                        Long.MAX_VALUE,
                        Long.MIN_VALUE)
                .build());

        assertThat(Typed.valuesOf(rows.segment("k").diffChunk("v", 1).head(3), "v_d1"))
                .containsExactly(0L, null, null);
    }

    @Test
    void whatCannotBeDifferencedIsRefusedBeforeAnyRow() {
        Pipeline rows = Pipeline.from(Typed.everyType(""));

        assertThatThrownBy(rows.diffChunk("string", 1)::open)
                .isInstanceOf(TypeException.class)
                .hasMessageContaining("\"string\" is a string");
        assertThatThrownBy(rows.diffChunk("bool", 1)::open).isInstanceOf(TypeException.class);
        assertThatThrownBy(rows.diffChunk("n", 1).diffChunk("n", 1)::open).hasMessageContaining("\"n_d1\"");
        assertThatThrownBy(() -> rows.diffChunk("n", 0))
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("not 0");
    }
}
