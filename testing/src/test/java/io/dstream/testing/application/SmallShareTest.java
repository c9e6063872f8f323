package io.dstream.testing.application;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.internal.MemoryPool;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.Numbered;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What succeeds alone also does so in a run that starts when others have taken the budget. */
class SmallShareTest {
    private static final int OTHERS = 8;
    private static final int LARGE_VALUE = 2 << 20;

    private final Settings settings = Settings.defaults().withSharedMemory(32 << 20);
    private final List<Dstream> others = new ArrayList<>();

    @BeforeEach
    void takeTheBudget() {
        while (others.size() < OTHERS) {
            others.add(Pipeline.from(Numbered.rows(1, 1)).with(settings).open());
        }
        long share = Driver.run(settings, run -> MemoryBudget.of(run).share());
        assertThat(share).isEqualTo(MemoryPool.SMALLEST_SHARE);
    }

    @AfterEach
    void closeTheOthers() {
        others.forEach(Dstream::close);
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "ZSTD", "JSONL", "SAVED", "PARQUET", "ARROW", "BCOLS"})
    void aValueMayBeLargerThanTheShare(FileFormat format, @TempDir Path folder) {
        DataFrame table = Csv.parse("n,text\n2," + "x".repeat(LARGE_VALUE) + "\n1,short\n")
                .memCopy();

        Pipeline.from(table).with(settings).into(format.sink(folder));

        assertSameRows(
                Pipeline.from(format.source(folder)).with(settings).sort("n").memCopy(),
                Pipeline.from(table).sort("n"));
    }

    @Test
    void aFrameASegmentAndAListMayBeToo() {
        int rows = 200_000;
        Pipeline table = Pipeline.from(Numbered.rows(rows, 1)).with(settings);

        assertThat(table.memCopy().byteSize()).isGreaterThan(MemoryPool.SMALLEST_SHARE);
        assertThat(table.aggregate("all = list(v)").memCopy().byteSize()).isGreaterThan(MemoryPool.SMALLEST_SHARE);
        try (Dstream halves = table.segment("k").open()) {
            assertThat(halves.next()).isTrue();
            assertThat(halves.chunk().size()).isEqualTo(rows / 2);
        }
    }
}
