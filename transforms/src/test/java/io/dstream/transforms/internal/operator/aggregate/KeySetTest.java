package io.dstream.transforms.internal.operator.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeySetTest {
    private static final int ROWS = 150_000;

    /** A small budget fills the tables, after which their blocks still get new keys. */
    @ParameterizedTest
    @CsvSource({"1, 512", "4, 512", "4, 2"})
    void keysThatShareABlockAreToldApart(int threads, long mebibytes) {
        Random random = new Random(threads);
        long[] ends = {Long.MIN_VALUE, -64, 0, Long.MAX_VALUE - 127};
        Object[] ids = new Object[ROWS];
        String[] names = new String[ROWS];
        List<Long> expected = new ArrayList<>();
        Set<List<Object>> seen = new HashSet<>();
        for (int row = 0; row < ROWS; row++) {
            ids[row] = row % 9 == 0 ? null : ends[random.nextInt(ends.length)] + 21L * random.nextInt(7);
            names[row] = "name " + random.nextInt(8_000);
            if (seen.add(Arrays.asList(ids[row], names[row]))) {
                expected.add((long) row);
            }
        }
        DataFrame table = DataFrame.builder()
                .add("row", LongStream.range(0, ROWS).toArray())
                .add("id", Column.of(Type.INT64, ids))
                .add("name", names)
                .build();

        // What lies under a null differs from row to row.
        Pipeline firsts = Pipeline.from(table)
                .with(Settings.defaults().withThreads(threads).withMemory(mebibytes << 20))
                .mutate("id = null_if(coalesce(id, row + 1000), row + 1000)")
                .distinct("id", "name");

        List<Long> kept = new ArrayList<>();
        try (Dstream rows = firsts.open()) {
            while (rows.next()) {
                Arrays.stream(rows.get("row").asLongs().toArray()).forEach(kept::add);
            }
        }
        assertThat(kept).isEqualTo(expected);
    }
}
