package io.dstream.testing.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Monitor;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.expr.UserFunction;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cursor over a large CSV file reads the columns that no step names only once they are asked for. */
class ColumnsOnDemandTest {
    private static final int ROWS = 80_000;
    private static final String READING = "reading";
    private static final String SURVEY = "finding types";

    /** Only its last row shows that {@code late} has fractions, and that {@code code} is text. */
    private static final String TABLE = IntStream.range(0, ROWS)
            .mapToObj(n -> n / 50 + "," + n % 9 + ".5," + n + "," + n % 4 + ",note " + n + "\n")
            .collect(Collectors.joining("", "trip,speed,late,code,note\n", ROWS + ",1.5,0.5,x,NA\n"));

    /** The passes that have come to the end of the file. */
    private final List<String> passes = new ArrayList<>();

    private final List<String> notices = new ArrayList<>();

    private final Settings settings = Settings.defaults()
            .withNotices(notices::add)
            .withMonitor(new Monitor() {
                @Override
                public void progress(String task, long done, long total) {
                    if (done == total) {
                        passes.add(task);
                    }
                }
            });

    @TempDir
    Path folder;

    private Csv csv() throws IOException {
        return Csv.read(Files.writeString(folder.resolve("a.csv"), TABLE))
                .blockSize(10_000)
                .sampleSize(1_000);
    }

    private Pipeline read() throws IOException {
        return Pipeline.from(csv()).with(settings);
    }

    @Test
    void aLoopOverWhatTheStepsMakeTakesOnePassWhateverTheOtherColumnsHold() throws IOException {
        long rows = 0;
        try (Dstream trips = read().segment("trip").diffChunk("speed", 1).open()) {
            while (trips.next()) {
                assertThat(trips.get("speed_d1").size()).isEqualTo(trips.chunk().size());
                rows += trips.get("trip").size();
            }
            assertThat(trips.names()).containsExactly("trip", "speed", "speed_d1", "late", "code", "note");
        }

        assertThat(rows).isEqualTo(ROWS - ROWS / 50);
        assertThat(passes).containsExactly(READING);
        assertThat(notices).isEmpty();
    }

    @Test
    void soDoesALoopOverOneColumnOfTheFile() throws IOException {
        try (Dstream rows = read().open()) {
            while (rows.next()) {
                assertThat(rows.get("speed").type()).isEqualTo(Type.FLOAT64);
            }
        }

        assertThat(passes).containsExactly(READING);
    }

    @Test
    void askingLateForAColumnCallsNoFunctionOfTheUsersAgain() throws IOException {
        AtomicLong calls = new AtomicLong();
        Pipeline counting = Pipeline.from(csv().type("late", Type.FLOAT64).type("code", Type.STRING))
                .with(settings)
                .using(UserFunction.ofBoolean("counted", List.of(Type.FLOAT64), in -> calls.incrementAndGet() > 0));

        for (Pipeline table : List.of(counting.filter("counted(speed)"), counting.mutate("c = counted(speed)"))) {
            try (Dstream rows = table.open()) {
                for (int chunk = 0; rows.next(); chunk++) {
                    assertThat(rows.get(chunk < 7 ? "speed" : "note").size()).isPositive();
                }
            }
            assertThat(calls.getAndSet(0)).isEqualTo(ROWS + 1);
        }
    }

    @Test
    void oneSurveySettlesAllFurtherColumns() throws IOException {
        try (Dstream rows = read().filter("speed > 1").open()) {
            while (rows.next()) {
                assertThat(rows.get("trip").type()).isEqualTo(Type.INT64);
                assertThat(rows.get("late").type()).isEqualTo(Type.FLOAT64);
                assertThat(rows.chunk().get("code").type()).isEqualTo(Type.STRING);
            }
        }

        assertThat(passes).containsExactly(READING, SURVEY, READING);
    }

    @Test
    void everySchemaHasTheTypesOfTheWholeFile() throws IOException {
        try (Dstream within = read().open()) {
            within.next();

            assertThat(within.chunk().schema().field("code").type()).isEqualTo(Type.STRING);
        }
        Dstream closed = read().open();
        closed.close();
        assertThat(closed.schema().field("late").type()).isEqualTo(Type.FLOAT64);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void columnsAskedForAtAnyTimeAreThoseOfAFrame(int seed) throws IOException {
        Random random = new Random(seed);
        Pipeline kept = read().filter("speed > 1");
        Pipeline steps = seed % 2 == 0 ? kept : kept.segment("trip").diffChunk("speed", 1);
        List<Chunk> expected = Pipeline.from(Csv.parse(TABLE))
                .with(settings)
                .then(steps.steps())
                .memCopy()
                .chunks();
        int[] askedFrom = random.ints(6, 0, seed < 2 ? 2 : expected.size()).toArray();

        try (Dstream rows = steps.open()) {
            for (int index = 0; index < expected.size(); index++) {
                assertThat(rows.next()).isTrue();
                Column[] asked = new Column[rows.numVar()];
                for (int position = 0; position < asked.length; position++) {
                    asked[position] = index >= askedFrom[position] ? rows.getPos(position) : null;
                }
                // Only now, since the earlier columns must outlast the asking for later ones.
                assertAlike(asked, expected.get(index));
            }
            assertThat(rows.next()).isFalse();
        }
    }

    private static void assertAlike(Column[] asked, Chunk expected) {
        for (int position = 0; position < asked.length; position++) {
            Column actual = asked[position];
            Column column = expected.column(position);
            if (actual != null) {
                assertThat(actual.type()).isEqualTo(column.type());
                assertThat(actual.size()).isEqualTo(column.size());
                assertThat(IntStream.range(0, column.size()).allMatch(row -> actual.sameKey(row, column, row)))
                        .isTrue();
            }
        }
    }

    @Test
    void aCopyHasAllColumnsAlsoLateInALaterPass() throws IOException {
        try (Dstream rows = read().open()) {
            rows.next();
            rows.reset();
            for (int chunk = 0; chunk < 8; chunk++) {
                rows.next();
            }
            Chunk copy = rows.chunk().copy();
            rows.next();

            assertThat(copy.get("late").text(0)).isEqualTo("70000.0");
            assertThat(copy.get("note").text(9_999)).isEqualTo("note 79999");
            assertThat(rows.get("code").text(0)).isEqualTo("x");
        }
    }

    @Test
    void aFileThatHasChangedGivesNoFurtherColumn() throws IOException {
        try (Dstream rows = read().open()) {
            rows.next();
            Files.writeString(folder.resolve("a.csv"), "1,2,3,4,more\n", StandardOpenOption.WRITE);

            assertThatThrownBy(() -> rows.get("note")).isInstanceOf(ResourceException.class);
            assertThatThrownBy(rows::next).isInstanceOf(ResourceException.class);
        }
    }

    @Test
    void aFurtherColumnBringsNoRowThatWasAppendedMeanwhile() throws IOException {
        long atOpening = read().getCol("note").size();
        try (Dstream rows = read().open()) {
            rows.next();
            Files.writeString(folder.resolve("a.csv"), "1,2,3,4,more\n", StandardOpenOption.APPEND);

            long notes = 0;
            do {
                notes += rows.get("note").size();
            } while (rows.next());
            assertThat(notes).isEqualTo(atOpening);
        }
    }

    @Test
    void aNoticeIsGivenOnceHoweverManyColumnsFollow() throws IOException {
        try (Dstream rows = read().open()) {
            rows.next();
            rows.get("code");
            rows.get("note");
            rows.get("late");
        }

        assertThat(notices).filteredOn(notice -> notice.contains("\"code\"")).hasSize(1);
    }

    @Test
    void aDeclaredTypeIsCheckedThoughNobodyAsks() throws IOException {
        try (Dstream rows = csv().type("late", Type.INT64).open()) {
            assertThatThrownBy(() -> {
                        while (rows.next()) {
                            rows.get("note");
                        }
                    })
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("0.5");
        }
    }

    @Test
    void aLambdaSeesEachRowOnce() throws IOException {
        long[] seen = {0};

        try (Dstream rows =
                read().filter((chunk, kept) -> seen[0] += chunk.size()).open()) {
            while (rows.next()) {
                rows.get("note");
            }
        }

        assertThat(seen[0]).isEqualTo(ROWS + 1);
    }
}
