package io.dstream.transforms.internal.operator.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FirstRowsTest {
    @Test
    void rowsBeyond32BitsComeBackAlsoAfterAClear() {
        FirstRows firstRows = new FirstRows();
        long[][] passes = {{0, 1L << 31, (1L << 32) - 1, 1L << 32, (1L << 32) + 5, (7L << 32) + 1, 8L << 32}, {2, 4}};
        for (long[] rows : passes) {
            Arrays.stream(rows).forEach(firstRows::add);

            assertThat(IntStream.range(0, rows.length).mapToLong(firstRows::get).toArray())
                    .isEqualTo(rows);
            firstRows.clear();
        }
    }
}
