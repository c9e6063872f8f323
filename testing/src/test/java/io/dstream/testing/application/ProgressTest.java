package io.dstream.testing.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.chart.Chart;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.Numbered;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.window.Over;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProgressTest {
    private static final int ROWS = 50_000;
    private static final DataFrame TABLE = Numbered.rows(ROWS, 1).chunkSize(1000);

    private final Thread caller = Thread.currentThread();
    private final List<Double> heard = new ArrayList<>();

    @TempDir
    Path folder;

    private Pipeline watched(Source source, long memory) {
        return Pipeline.from(source)
                .with(Settings.defaults().withThreads(2).withMemory(memory).withProgress(done -> {
                    assertThat(Thread.currentThread()).isSameAs(caller);
                    heard.add(done);
                }));
    }

    /** Returns what had been heard when half of the rows had come out. */
    private double readAll(Pipeline job) {
        double atHalf = -1;
        try (Dstream rows = job.open()) {
            for (long count = 0; rows.next(); ) {
                count += rows.chunk().size();
                if (atHalf < 0 && count >= ROWS / 2) {
                    atHalf = heard.get(heard.size() - 1);
                }
            }
        }
        assertRisesToOne();
        return atHalf;
    }

    private void assertRisesToOne() {
        assertThat(heard).isSorted().doesNotHaveDuplicates().endsWith(1.0).allMatch(done -> done > 0);
    }

    @Test
    void aChartIsDoneOnlyWhenItsFileIsThere() {
        Path file = folder.resolve("a.svg");
        List<Boolean> isThereAtOne = new ArrayList<>();
        Settings settings = Settings.defaults().withProgress(done -> {
            if (done == 1) {
                isThereAtOne.add(Files.exists(file));
            }
        });

        Chart.line("k", "v").save(Pipeline.from(TABLE).with(settings), file);

        assertThat(isThereAtOne).containsExactly(true);
    }

    @ParameterizedTest
    @EnumSource
    void aStepThatSpillsIsNotDoneWhileItsRowsComeOut(HoldingJob job) {
        assertThat(readAll(job.on(watched(TABLE, 1 << 20)))).isBetween(0.4, 0.97);
    }

    @ParameterizedTest
    @EnumSource(names = {"SORT", "GROUP", "MEDIAN", "WINDOW"})
    void norIsOneThatHoldsThemInMemory(HoldingJob job) {
        assertThat(readAll(job.on(watched(TABLE, 16 << 20)))).isBetween(0.55, 0.9);
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "GZIP", "JSONL", "SAVED", "PARQUET", "ARROW", "CSV_PARTITIONS"})
    void readingIsAboutHalfOfASort(FileFormat format) {
        TABLE.into(format.sink(folder));

        assertThat(readAll(watched(format.source(folder), 8 << 20).sort("v"))).isBetween(0.55, 0.92);
    }

    @Test
    void rowsThatAreHeldForAMomentDoNotHurryIt() {
        Pipeline shortSegments = watched(TABLE, 2 << 20).sizeChunk(100).window(Over.group(), "most = max(v)");

        assertThat(readAll(shortSegments)).isBetween(0.35, 0.7);
    }

    @Test
    void aSourceThatFiltersItsRowsStillTellsHowFarItHasCome() {
        watched(TABLE, 1 << 20).into(FileFormat.PARQUET.sink(folder));
        heard.clear();

        watched(FileFormat.PARQUET.source(folder), 1 << 20)
                .filter("v < 1100000000000")
                .memCopy();

        assertRisesToOne();
        assertThat(heard).anyMatch(done -> done > 0.2 && done < 0.5).anyMatch(done -> done > 0.6 && done < 0.95);
    }

    @Test
    void rowsThatAreKeptForASurveyCount() {
        Pipeline filtered = watched(TABLE, 2 << 20).filter((chunk, kept) -> {});

        assertThat(readAll(filtered.dropSparse(0.5, 0.5))).isBetween(0.55, 0.9);
    }

    @Test
    void aFirstPassLeavesRoomForTheSecond() {
        assertThat(readAll(watched(TABLE, 2 << 20).center("v"))).isBetween(0.55, 0.85);
    }

    @Test
    void aTableThatIsReadLaterCountsFromTheStart() {
        assertThat(readAll(watched(TABLE, 2 << 20).stack(TABLE, TABLE, TABLE))).isBetween(0.05, 0.25);
    }

    @Test
    void aSecondTryGoesOnFromWhereTheFirstWas() throws IOException {
        Path file = Files.writeString(folder.resolve("late.csv"), "n\n" + "1\n".repeat(ROWS) + "0.5\n");

        watched(Csv.read(file).sampleSize(1000).blockSize(5000), 8 << 20)
                .sort("n")
                .into(CsvSink.to(folder.resolve("sorted.csv")));

        assertRisesToOne();
    }

    @Test
    void aCursorThatAddsColumnsGoesOnToo() {
        TABLE.into(FileFormat.CSV.sink(folder));

        try (Dstream rows = watched(FileFormat.CSV.source(folder), 2 << 20).open()) {
            for (int chunk = 0; rows.next(); chunk++) {
                assertThat(rows.get(chunk < 2 ? "n" : "v").size()).isPositive();
            }
        }

        assertRisesToOne();
    }

    @Test
    void neitherPlanningNorAFailureIsTheEnd() {
        Pipeline failing = watched(TABLE, 2 << 20).sort("n").convert("n", Type.INT16);

        failing.schema();
        failing.explain();
        assertThat(heard).isEmpty();
        assertThatThrownBy(() -> failing.into(CsvSink.to(OutputStream.nullOutputStream(), "nowhere")))
                .isInstanceOf(DataException.class);

        assertThat(heard).isNotEmpty().doesNotContain(1.0);
    }
}
