package io.dstream.testing.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random tables go through random chains of the steps that may spill, in every mode, and through the same in SQL. */
class ChainsAgainstDuckDbTest {
    private static Connection duckDb;

    @BeforeAll
    static void connect() throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duckDb.close();
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("dstream.chains", 150));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void sameRowsInTheSameOrder(int seed) throws SQLException {
        Twin table = chain(seed, 60);
        List<List<Object>> expected = table.rowsIn(duckDb);
        for (Mode mode : Mode.all()) {
            Pipeline pipeline = table.pipeline().apply(mode);
            assertThat(Twin.rowsOf(pipeline.memCopy()))
                    .as(() -> mode + "\n" + pipeline.explain())
                    .isEqualTo(expected);
        }
        List<String> names = table.schema().names();
        int column = seed % names.size();
        Pipeline narrow =
                table.pipeline().apply(Mode.all().get(seed % Mode.all().size())).select(names.get(column));
        assertThat(Twin.rowsOf(narrow.memCopy()))
                .isEqualTo(expected.stream()
                        .map(row -> row.subList(column, column + 1))
                        .toList());
    }

    static IntStream seedsOfLargeTables() {
        return seeds().filter(seed -> seed % 5 == 0);
    }

    /** These outgrow a small budget in mid-stream, which forced spilling does at the first row. */
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seedsOfLargeTables")
    void sameRowsOfLargeTablesUnderAnyThreadsAndBudget(int seed) throws SQLException {
        Twin table = chain(seed, 8000);
        List<List<Object>> expected = table.rowsIn(duckDb);

        Mode mode = Mode.all().get(0);
        for (int threads : new int[] {2, 16, 64}) {
            for (long memory : new long[] {1 << 20, 1 << 30}) {
                Settings settings = mode.settings().withThreads(threads).withMemory(memory);
                Pipeline pipeline = table.pipeline().apply(mode).with(settings.withPushdown(threads != 16));
                List<List<Object>> rows = new ArrayList<>();
                try (Dstream cursor = pipeline.open()) {
                    while (cursor.next()) {
                        rows.addAll(Twin.rowsOf(cursor.chunk()));
                    }
                }
                assertThat(rows.equals(expected))
                        .as(() -> settings + "\n" + pipeline.explain())
                        .isTrue();
            }
        }
    }

    private static Twin chain(int seed, int mostRows) {
        RandomSteps steps = new RandomSteps(seed, mostRows);
        Twin table = steps.table();
        for (int count = 0; count <= seed % 4; count++) {
            table = steps.step(table);
        }
        return table;
    }
}
