package io.dstream.transforms.internal.operator.join.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HitCountsTest {
    @Test
    void countsStopAtTwoAndThreadsLoseNoneOfTheirNeighbours() {
        int size = 100_000;
        HitCounts counts = new HitCounts(size);

        IntStream.range(0, 4).parallel().forEach(pass -> {
            for (int index = 0; index < size; index++) {
                if (pass < index % 5) {
                    counts.add(index);
                }
            }
        });

        assertThat(IntStream.range(0, size).map(counts::get).toArray())
                .isEqualTo(IntStream.range(0, size)
                        .map(index -> Math.min(index % 5, 2))
                        .toArray());
    }
}
