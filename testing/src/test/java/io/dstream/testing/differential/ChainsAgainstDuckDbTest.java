package io.dstream.testing.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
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
        RandomSteps steps = new RandomSteps(seed);
        Twin table = steps.table();
        for (int count = 0; count <= seed % 4; count++) {
            table = steps.step(table);
        }
        List<List<Object>> expected = query("select * exclude (o) from (" + table.sql() + ") order by o");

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

    private static List<List<Object>> query(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(Twin.plain(result.getObject(column)));
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
