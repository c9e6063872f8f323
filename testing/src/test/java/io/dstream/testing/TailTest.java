package io.dstream.testing;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.transforms.Pipeline;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TailTest {
    private static final Settings SMALL = Settings.defaults().withMemory(1 << 20);

    private static DataFrame numbers(long from, long to) {
        return DataFrame.builder()
                .add("v", LongStream.range(from, to).toArray())
                .build();
    }

    @EveryMode
    void itKeepsTheLastRows(Mode mode) {
        for (int rows : new int[] {0, 1, 7, 1023, 1024, 1025, 2500, 3000}) {
            assertSameRows(mode.from(numbers(0, 2500)).tail(rows), numbers(Math.max(2500 - rows, 0), 2500));
        }
        assertSameRows(mode.from(numbers(0, 3)).tail(Long.MAX_VALUE), numbers(0, 3));
        assertThatThrownBy(() -> mode.from(numbers(0, 3)).tail(-1)).isInstanceOf(PlanException.class);
    }

    @EveryMode
    void typesAndSegmentsStay(Mode mode) {
        assertSameRows(
                mode.from(Typed.everyType("HHLM-H")).tail(4).drop("n"),
                Pipeline.from(Typed.everyType("LM-H")).drop("n"));
        assertRows(mode.csv("k\na\na\nb\nb\n").segment("k").tail(3).aggregate("n = count()"), "k,n\na,1\nb,2\n");
    }

    @Test
    void onlyTheLastRowsMustFitInTheBudget() {
        Pipeline rows = Pipeline.from(numbers(0, 200_000)).with(SMALL);
        String[] longThenShort = new String[200];
        Arrays.setAll(longThenShort, row -> row < 100 ? "x".repeat(20_000) : "y");
        DataFrame texts = DataFrame.builder().add("s", longThenShort).build().chunkSize(5);

        assertSameRows(rows.tail(20_000), numbers(180_000, 200_000));
        assertRows(Pipeline.from(texts).with(SMALL).tail(101).aggregate("n = sum(length(s))"), "n\n20100\n");
        assertThatThrownBy(rows.tail(50_000)::memCopy)
                .isInstanceOf(ResourceException.class)
                .hasMessageContainingAll("50000 rows", "256 KiB");
    }
}
