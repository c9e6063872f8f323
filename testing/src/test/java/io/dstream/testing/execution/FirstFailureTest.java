package io.dstream.testing.execution;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.RowException;
import io.dstream.Settings;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.io.OutputStream;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** User code is read ahead of the workers, but what it throws waits for the rows before it. */
class FirstFailureTest {
    private static final long BAD = 35_000;
    private static final long REFUSED = 50_000;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 16})
    void aBadRowComesBeforeWhatALambdaThrowsLater(int threads) {
        String numbers = LongStream.range(0, 2 * REFUSED)
                .mapToObj(row -> Long.toString(row == BAD ? Long.MAX_VALUE : row))
                .collect(Collectors.joining("\n", "n\n", "\n"));
        Pipeline failing = Pipeline.from(Csv.parse(numbers))
                .with(Settings.defaults().withThreads(threads))
                .filter((chunk, rows) -> {
                    if (chunk.get("n").asLongs().get(0) >= REFUSED) {
                        throw new IllegalStateException("refused");
                    }
                })
                .mutate("next = n + 1");

        assertThatThrownBy(() -> failing.into(CsvSink.to(OutputStream.nullOutputStream(), "nowhere")))
                .isInstanceOf(RowException.class)
                .hasMessageStartingWith("row " + (BAD + 1) + ",");
    }
}
