package io.dstream.testing.operator.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.window.Over;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Frames of the last few rows, which have faster ways than other frames. */
class MovingRowsTest {
    private static final String[] CALLS = {
        "a = sum(x)", "b = sd(x)", "c = corr(x, i)", "d = median(x)", "e = max(i)", "f = lag(x, 3)", "g = lag(i, 20)"
    };

    @EveryMode
    void lanesThatOverlapGiveTheVeryBitsOfOnePass(Mode mode) {
        Random random = new Random(mode.chunkSize());
        Object[] floats = IntStream.range(0, 400)
                .mapToObj(row -> random.nextInt(9) == 0 ? null : Math.exp(20 * random.nextGaussian()))
                .toArray();
        DataFrame table = DataFrame.builder()
                .add("x", Column.of(Type.FLOAT64, floats))
                .add("i", random.longs(floats.length, 0, 99).toArray())
                .add(
                        "s",
                        IntStream.range(0, floats.length)
                                .mapToLong(row -> Long.highestOneBit(row))
                                .toArray())
                .build();

        for (int rows : new int[] {1, 5, 32}) {
            Over frame = Over.rows(rows).minRows(1);
            DataFrame overlapped =
                    mode.from(table).segment("s").window(frame, CALLS).memCopy();
            DataFrame inOnePass =
                    Pipeline.from(table).window(frame.by("s"), CALLS).memCopy();

            for (String name : List.of("a", "b", "c", "d", "e", "f", "g")) {
                assertThat(TimedTable.boxed(overlapped.column(name)))
                        .isEqualTo(TimedTable.boxed(inOnePass.column(name)));
            }
        }
    }

    @EveryMode
    void onlyTheSumOfARowsOwnFrameCanOverflow(Mode mode) {
        long huge = 5_000_000_000_000_000_000L;
        long[] values = new long[30];
        Arrays.setAll(values, row -> row % 3 == 2 ? -huge : huge);
        values[0] = 0;
        Over frame = Over.rows(3).minRows(1);

        assertThat(sums(mode, values, frame).column("sum").asLongs().get(29)).isEqualTo(huge);

        values[20] = 0;
        assertThatThrownBy(() -> sums(mode, values, frame)).hasMessageContainingAll("ow 21", "overflows");
    }

    private static DataFrame sums(Mode mode, long[] values, Over frame) {
        return mode.from(DataFrame.builder().add("i", values).build())
                .window(frame, "sum = sum(i)")
                .memCopy();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 300, 2048, 2049})
    void mediansAndExtremesAreThoseOfTheirFramesWhateverTheSize(int rows) {
        Random random = new Random(rows);
        Long[] odd = {null, null, Long.MAX_VALUE, Long.MIN_VALUE};
        Object[] values = new Object[3 * rows + 100];
        Arrays.setAll(
                values, row -> random.nextInt(4) == 0 ? odd[random.nextInt(4)] : (Long) random.nextLong(-500, 500));
        DataFrame table =
                DataFrame.builder().add("i", Column.of(Type.INT64, values)).build();

        for (String function : List.of("median", "min", "max")) {
            List<Object> results = TimedTable.boxed(Pipeline.from(table)
                    .window(Over.rows(rows), "result = " + function + "(i)")
                    .getCol("result"));

            for (int end = rows; end <= values.length; end += 1 + rows / 20) {
                Object expected =
                        NaiveAggregates.of(function, Arrays.asList(values).subList(end - rows, end));
                assertThat(results.get(end - 1))
                        .as("%s in row %d", function, end)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void theMediansOfManyGroupsThatTakeTurnsAreTheirOwn() {
        int groups = 5000;
        DataFrame table = DataFrame.builder()
                .add("n", LongStream.range(0, 8L * groups).toArray())
                .build();

        DataFrame result = Pipeline.from(table)
                .mutate("k = n % " + groups)
                .window(Over.rows(5).by("k"), "behind = n - median(n)")
                .dropNA("behind")
                .memCopy();

        assertThat(TimedTable.boxed(result.column("behind")))
                .hasSize(4 * groups)
                .containsOnly(2.0 * groups);
    }
}
