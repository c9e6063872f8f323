package io.dstream.testing.operator.row;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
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
    void rowsBeyondTheBudgetSpill() {
        Pipeline rows = Pipeline.from(numbers(0, 200_000)).with(SMALL);
        String[] longThenShort = new String[200];
        Arrays.setAll(longThenShort, row -> row < 100 ? "x".repeat(20_000) : "y");
        DataFrame texts = DataFrame.builder().add("s", longThenShort).build().chunkSize(5);

        assertSameRows(rows.tail(20_000), numbers(180_000, 200_000));
        assertRows(Pipeline.from(texts).with(SMALL).tail(101).aggregate("n = sum(length(s))"), "n\n20100\n");
        for (int kept : new int[] {32_768, 50_000, 199_999, 200_000, 300_000}) {
            assertSameRows(rows.tail(kept), numbers(Math.max(200_000 - kept, 0), 200_000));
        }
    }

    @Test
    void spilledRowsKeepTheirSegmentsWhicheverColumnsAreRead() {
        Pipeline last = Pipeline.from(numbers(0, 200_000))
                .with(SMALL)
                .mutate("w = -v")
                .sizeChunk(60_000)
                .tail(90_000);

        assertRows(last.aggregate("n = count()"), "n\n10000\n60000\n20000\n");
        assertRows(last.aggregate("w = first(w)"), "w\n-110000\n-120000\n-180000\n");
    }

    @Test
    void spilledRowsComeAgainAfterAResetAndTheirFileIsFreed() {
        Pipeline last = Pipeline.from(numbers(0, 60_000)).with(SMALL).tail(50_000);

        try (Dstream rows = last.open()) {
            rows.next();
            assertSameRows(Source.of(rows), numbers(10_000, 60_000));
        }
        Contract.CLOSE_FREES_FILES.check(last);
    }

    @EveryMode
    void aCacheGivesItTheSameColumnsInEveryPass(Mode mode) {
        assertRows(mode.csv("k,v\na,1\nb,2\nc,4\n").cache().tail(2).center("v").select("v"), "v\n-1.0\n1.0\n");
    }
}
