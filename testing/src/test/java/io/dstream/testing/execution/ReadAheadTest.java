package io.dstream.testing.execution;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Monitor;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A scan whose types must be confirmed before its first row keeps what it reads, if that fits, in place of a survey. */
class ReadAheadTest {
    private static final int ROWS = 40_000;
    private static final long TOO_LITTLE_MEMORY = 1 << 20;
    private static final String READING = "reading";
    private static final String SURVEY = "finding types";
    private static final String TABLE = IntStream.range(0, ROWS)
            .mapToObj(n -> n + "," + (n % 7 == 0 ? "" : n % 50 + ".5") + ",note " + n + "\n")
            .collect(Collectors.joining("", "n,x,note\n", ""));

    /** How many bytes each kind of pass has been through. */
    private final Map<String, Long> passes = new HashMap<>();

    private final Settings settings = Settings.defaults().withMonitor(new Monitor() {
        @Override
        public void progress(String task, long done, long total) {
            passes.put(task, done);
        }
    });

    @TempDir
    Path folder;

    private Pipeline read(String text) throws IOException {
        Csv csv = Csv.read(Files.writeString(folder.resolve("a.csv"), text));
        return Pipeline.from(csv.blockSize(10_000).sampleSize(1_000)).with(settings);
    }

    private boolean surveyed() {
        return passes.getOrDefault(SURVEY, 0L) >= TABLE.length();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStreamGetsEveryRowOnceWhetherOrNotTheyFit(boolean fit) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        read(TABLE)
                .with(fit ? settings : settings.withMemory(TOO_LITTLE_MEMORY))
                .into(CsvSink.to(out, "a stream"));

        assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo(TABLE);
        assertThat(surveyed()).isEqualTo(!fit);
    }

    @Test
    void whatFitsIsTheResultOfTheFirstSteps() throws IOException {
        Pipeline few = read(TABLE).with(settings.withMemory(TOO_LITTLE_MEMORY)).filter("n % 1000 = 0");

        try (Dstream rows = few.open()) {
            assertThat(countRest(rows)).isEqualTo(ROWS / 1000);
        }
        assertThat(surveyed()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void narrowRowsThatDoNotFitWaitInATemporaryFileIfThereCanBeOne(boolean hasFolder) throws IOException {
        Settings scarce = settings.withMemory(TOO_LITTLE_MEMORY)
                .withThreads(1)
                .withTempDir(hasFolder ? folder : folder.resolve("absent"));
        String table = TABLE.replace("note", "a note that is far longer than the numbers");
        Pipeline thirds = read(table).with(scarce).mutate("third = n / 3").select("third", "x");
        int n = 0;

        try (Dstream rows = thirds.open()) {
            while (rows.next()) {
                for (int row = 0; row < rows.chunk().size(); row++, n++) {
                    assertThat(rows.get("third").getObject(row)).isEqualTo(n / 3.0);
                    assertThat(rows.get("x").getObject(row)).isEqualTo(n % 7 == 0 ? null : n % 50 + 0.5);
                }
            }
        }
        assertThat(n).isEqualTo(ROWS);
        assertThat(surveyed()).isEqualTo(!hasFolder);
    }

    @Test
    void computedColumnsOfAnyLayoutAreKept() throws IOException {
        String[] columns = {"wide = cast(n as decimal(30,2))", "words = split(note, ' ')", "odd = x > 9"};
        Csv declared = Csv.parse(TABLE).type("n", Type.INT64).type("x", Type.FLOAT64);

        assertSameRows(
                read(TABLE).mutate(columns).filter((chunk, rows) -> {}).drop("n"),
                Pipeline.from(declared).mutate(columns).drop("n").memCopy());
    }

    @Test
    void aLateValueStillChangesTheTypeFromTheFirstRow() throws IOException {
        try (Dstream rows = read(TABLE + "0.5,1,last\n").open()) {
            assertThat(rows.schema().field("n").type()).isEqualTo(Type.FLOAT64);
            assertThat(countRest(rows)).isEqualTo(ROWS + 1);
        }
    }

    @Test
    void aRowThatFailsInAStepDoesSoInItsTurn() throws IOException {
        Pipeline overflowing = read(TABLE).mutate("n = n + " + (Long.MAX_VALUE - 29_999));
        long[] seen = {0};

        try (Dstream rows = overflowing.open()) {
            assertThatThrownBy(() -> {
                        while (rows.next()) {
                            seen[0] += rows.chunk().size();
                        }
                    })
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("overflows");
        }
        assertThat(seen[0]).isEqualTo(30_000);
    }

    @Test
    void aResetDropsTheRowsAhead() throws IOException {
        try (Dstream rows = read(TABLE).open()) {
            rows.next();
            rows.reset();

            assertThat(countRest(rows)).isEqualTo(ROWS);
        }
    }

    @Test
    void aFileThatChangesBehindThemStillFailsTheRun() throws IOException {
        try (Dstream rows = read(TABLE).open()) {
            Files.writeString(folder.resolve("a.csv"), "1,2,more\n", StandardOpenOption.WRITE);

            assertThatThrownBy(() -> countRest(rows)).isInstanceOf(ResourceException.class);
        }
    }

    @Test
    void rowsThatHeadWouldDropAreOnlySurveyed() throws IOException {
        try (Dstream rows = read(TABLE).filter("n > 5").head(3).open()) {
            assertThat(countRest(rows)).isEqualTo(3);
        }
        assertThat(surveyed()).isTrue();
        assertThat(passes.get(READING)).isLessThan(TABLE.length() / 2);
    }

    @Test
    void ofStackedFilesOnlyOneIsKept() throws IOException {
        Csv other = Csv.read(Files.writeString(folder.resolve("b.csv"), TABLE));

        try (Dstream rows = read(TABLE).stack(other).open()) {
            assertThat(countRest(rows)).isEqualTo(2 * ROWS);
        }
        assertThat(surveyed()).isTrue();
    }

    private static long countRest(Dstream rows) {
        long count = 0;
        while (rows.next()) {
            count += rows.chunk().size();
        }
        return count;
    }
}
