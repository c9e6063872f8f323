package io.dstream.testing;

import static io.dstream.testing.TableAssertions.assertSameRows;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.sinks.jdbc.JdbcSink;
import io.dstream.sources.jdbc.Database;
import io.dstream.sources.jdbc.Jdbc;
import io.dstream.transforms.Pipeline;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB stands for the drivers that get only standard JDBC. */
class OtherDatabaseTest {
    @Test
    void tableIsCreatedAppendedToAndReadBack(@TempDir Path folder) {
        Database duck = Database.at("jdbc:duckdb:" + folder.resolve("a.db"));
        DataFrame frame = DataFrame.builder()
                .add("n", Type.INT64, Long.MAX_VALUE, null)
                .add("x", Type.FLOAT64, 0.1, null)
                .add("price", Type.decimal(20, 2), new BigDecimal("1.50"), null)
                .add("text", Type.STRING, "é'", null)
                .add("day", Type.DATE, LocalDate.of(2021, 3, 28), null)
                .add("at", Type.INSTANT, Instant.parse("2021-03-28T01:30:00.000001Z"), null)
                .build();

        frame.into(JdbcSink.to(duck, "t"));
        frame.into(JdbcSink.to(duck, "t"));

        assertSameRows(Jdbc.query(duck, "from t"), Pipeline.from(frame).stack(frame));
    }
}
