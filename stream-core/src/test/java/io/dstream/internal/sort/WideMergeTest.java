package io.dstream.internal.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.hash.SortKey;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The records of a wide table of nulls are far smaller than their rows, so their size alone must not fill the lanes. */
class WideMergeTest {
    private static final int COLUMNS = 1500;
    private static final int ROWS = 1000;
    private static final int MEMORY = 32 << 20;
    private static final Schema SCHEMA = Schema.of(IntStream.range(0, COLUMNS)
            .mapToObj(position -> new Field("c" + position, Type.INT64))
            .toList());

    private static void withFullSorter(Consumer<ExternalSorter> test) {
        LongColumnBuffer nulls = new LongColumnBuffer(Type.INT64);
        IntStream.range(0, ROWS).forEach(row -> nulls.appendNull());
        Column[] columns = new Column[COLUMNS];
        Arrays.fill(columns, nulls.column());
        Driver.run(Settings.defaults().withThreads(16).withMemory(MEMORY), run -> {
            try (ExternalSorter sorter =
                    new ExternalSorter(SCHEMA, Request.allColumns(SCHEMA), SortKey.ascending(0), run)) {
                sorter.add(Chunk.of(SCHEMA, ROWS, columns, null));
                test.accept(sorter);
            }
            return true;
        });
    }

    @Test
    void sortedChunksAreASmallPartOfTheBudget() {
        withFullSorter(sorter -> {
            int total = 0;
            try (Dstream sorted = sorter.sorted()) {
                for (; sorted.next(); total += sorted.chunk().size()) {
                    assertThat(sorted.chunk().size() * COLUMNS * Long.BYTES).isLessThanOrEqualTo(MEMORY / 64);
                }
            }
            assertThat(total).isEqualTo(ROWS);
        });
    }

    @Test
    void pairsAreMatchedInFewLanes() {
        AtomicInteger jobs = new AtomicInteger();
        AtomicInteger rows = new AtomicInteger();
        withFullSorter(sorter -> sorter.mergeBeside(sorter, false, () -> {
            jobs.incrementAndGet();
            return new RangePairJob() {
                @Override
                public void prepare(Chunk left, Chunk right) {
                    rows.addAndGet(left.size() + right.size());
                }

                @Override
                public void deliver() {}
            };
        }));

        assertThat(rows).hasValue(2 * ROWS);
        assertThat(jobs).hasValueLessThanOrEqualTo(2);
    }
}
