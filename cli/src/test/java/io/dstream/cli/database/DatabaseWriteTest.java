package io.dstream.cli.database;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.cli.database.TestDatabase.Kind;
import io.dstream.sinks.jdbc.JdbcSink;
import io.dstream.transforms.Pipeline;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A value is stored as it is, or refused, and a write that fails leaves nothing. */
class DatabaseWriteTest extends WithDatabases {
    /** Without an SQL type, the table is new. Without a stored value, the value must be refused. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            MARIADB |               | timestamp     | 2021-03-27T23:59:59.7   | 2021-03-27 23:59:59.700000
            MARIADB |               | timestamp     | 2021-03-28T02:30:00     | 2021-03-28 02:30:00.000000
            MARIADB |               | time          | 23:59:59.7              | 23:59:59.700000
            MARIADB |               | instant       | 2021-01-01T00:00:00Z    | 2021-01-01 09:00:00.000000
            MARIADB |               | duration      | -PT36H0.5S              | -36:00:00.500000
            MARIADB |               | uint64        | 18446744073709551615    | 18446744073709551615
            MARIADB |               | float32       | 3.4028235e38            | 3.40282e38
            MARIADB |               | float64       | NaN                     |
            MARIADB |               | instant       | 1969-12-31T00:00:00Z    |
            MARIADB |               | date          | +10000-01-01            |
            MARIADB | datetime      | timestamp     | 2021-03-27T23:59:59.7   |
            MARIADB | time          | time          | 23:59:59.7              |
            MARIADB | time          | duration      | PT900H                  |
            MARIADB | boolean       | bool          | true                    | 1
            MARIADB | tinyint(1)    | int64         | 5                       | 5
            MARIADB | int unsigned  | int64         | -1                      |
            MARIADB | mediumint     | int64         | 9000000                 |
            MARIADB | year          | int64         | 21                      |
            MARIADB | year          | int64         | 2021                    | 2021
            MARIADB | bit(8)        | int64         | 65                      | A
            MARIADB | bit(8)        | int64         | 256                     |
            MARIADB | float(7,2)    | float64       | 1.255                   |
            MARIADB | decimal(50,2) | float64       | 1.255                   |
            MARIADB | char(3)       | string        | `a `                    |
            MARIADB | varchar(1)    | string        | `a `                    |
            MARIADB | text charset latin1 | string  | 😀                      |
            MARIADB | binary(2)     | binary        | \\x61                   |
            MARIADB | enum('a','b') | string        | 2                       |
            MARIADB | enum('it''s') | string        | it's                    | it's
            MARIADB | set('a','b')  | string        | b,a                     |
            MARIADB | set('a','b')  | string        | a,b                     | a,b
            MARIADB | serial        | int64         | 0                       | 0
            SQLITE  |               | timestamp     | 2021-03-28T02:30:00     | 2021-03-28 02:30:00
            SQLITE  |               | instant       | 2021-01-01T00:00:00.5Z  | 2021-01-01 00:00:00.5Z
            SQLITE  |               | float32       | 0.1                     | 0.1
            SQLITE  |               | decimal(20,0) | 9007199254740993        | 9007199254740993
            SQLITE  |               | decimal(20,2) | 123456789012345678.91   |
            SQLITE  |               | uint64        | 18446744073709551615    |
            SQLITE  |               | float64       | NaN                     |
            SQLITE  | int           | int64         | 1700000000000           | 1700000000000
            SQLITE  | real          | int64         | 9007199254740993        |
            SQLITE  | varchar(1)    | string        | 007                     | 007
            SQLITE  | string        | string        | 007                     |
            SQLITE  | ``            | string        | 007                     | 007
            SQLITE  | date          | timestamp     | 2021-01-01T10:00:00     | 2021-01-01 10:00:00
            DUCKDB  |               | timestamp     | 2021-03-28T02:30:00     | 2021-03-28 02:30:00
            DUCKDB  |               | timestamp(ns) | 2021-01-01T00:00:00.000000001 | 2021-01-01 00:00:00.000000001
            DUCKDB  |               | date          | 1582-10-10              | 1582-10-10
            DUCKDB  |               | date          | -0001-01-01             | 0002-01-01 (BC)
            DUCKDB  |               | time          | 23:59:59.999999         | 23:59:59.999999
            DUCKDB  |               | duration      | -PT36H0.5S              | -36:00:00.5
            DUCKDB  |               | uint64        | 18446744073709551615    | 18446744073709551615
            DUCKDB  | timestamp_s   | timestamp     | 2021-03-27T23:59:59.7   |
            DUCKDB  | hugeint       | float64       | 2.5                     |
            DUCKDB  | float         | float64       | 0.123456789             |
            DUCKDB  | int[]         | list<float64> | [1.5]                   |
            DUCKDB  | int[]         | list<float64> | [1.0,null]              | [1, NULL]
            DUCKDB  | blob[]        | list<binary>  | ["\\\\x61ff"]           | [a\\xFF]
            DUCKDB  | struct(a int) | record<a: float64> | {"a":1.5}          |
            H2      |               | time          | 23:59:59.7              | 23:59:59.7
            H2      | timestamp(0)  | timestamp     | 2021-03-27T23:59:59.7   |
            """)
    void valueIsStoredExactlyOrRefused(Kind kind, String sqlType, String type, String value, String stored)
            throws Exception {
        on(kind, database -> {
            String read = kind == Kind.MARIADB ? "select cast(x as char) from t" : "select cast(x as varchar) from t";
            if (sqlType != null) {
                database.execute("create table t (x " + sqlType + ")");
            }

            if (stored != null) {
                database.write(type, value);
                assertThat(database.texts(read)).containsExactly(stored);
                return;
            }
            assertThatThrownBy(() -> database.write(type, value)).hasMessageContaining("row 1");
            if (sqlType == null) {
                assertNoTable(database);
            } else {
                assertThat(database.texts(read)).isEmpty();
            }
        });
    }

    private static void assertNoTable(TestDatabase database) {
        assertThatThrownBy(() -> database.texts("select * from t")).isInstanceOf(SQLException.class);
    }

    @ParameterizedTest
    @EnumSource
    void tableIsCreatedAppendedToAndReadBack(Kind kind) throws Exception {
        TestDatabase database = empty(kind);
        DataFrame frame = DataFrame.builder()
                .add("n", Type.INT64, Long.MAX_VALUE, null)
                .add("x", Type.FLOAT64, 0.1 + 0.2, null)
                .add("is", Type.BOOL, true, null)
                .add("price", Type.decimal(20, 2), new BigDecimal("1.50"), null)
                .add("a\"b`c? {d} 'é", Type.STRING, "😀'\\", null)
                .add("bytes", Type.BINARY, new byte[] {0, -1}, null)
                .add("day", Type.DATE, LocalDate.of(2021, 3, 28), null)
                .add("clock", Type.TIMESTAMP, LocalDateTime.parse("2021-03-28T02:30:00.000001"), null)
                .add("at", Type.INSTANT, Instant.parse("2021-10-31T01:30:00.000001Z"), null)
                .build();

        frame.into(JdbcSink.to(database.database(), "t"));
        frame.into(JdbcSink.to(database.database(), "t"));

        assertSameRows(database.query("select * from t"), Pipeline.from(frame).stack(frame));
    }

    @ParameterizedTest
    @EnumSource
    void lateFailureLeavesNeitherRowsNorTable(Kind kind) throws Exception {
        TestDatabase database = empty(kind);
        Pipeline failsLate = Pipeline.from(DataFrame.builder()
                        .add("x", LongStream.range(0, 4200).toArray())
                        .build())
                .mutate("x = cast(case when x = 4199 then 'no' else '1' end as int64)");

        assertThatThrownBy(() -> failsLate.into(JdbcSink.to(database.database(), "t")))
                .hasMessageContaining("\"no\"");
        assertNoTable(database);

        database.execute("create table t (x int); insert into t values (7)");
        assertThatThrownBy(() -> failsLate.into(JdbcSink.to(database.database(), "t")))
                .hasMessageContaining("\"no\"");
        assertThat(database.texts("select x from t")).containsExactly("7");
    }

    @ParameterizedTest
    @EnumSource
    void queryIsWrittenToItsOwnDatabase(Kind kind) throws Exception {
        TestDatabase database = empty(kind);
        database.execute("create table t (x int); insert into t values (1), (2), (3)");

        Pipeline.from(database.query("select x from t order by x")).head(1).into(JdbcSink.to(database.database(), "t"));
        database.query("select x from t").into(JdbcSink.to(database.database(), "u"));

        assertThat(database.texts("select x from u order by x")).containsExactly("1", "1", "2", "3");
    }

    @Test
    void tableThatCannotRollBackIsRefused() throws Exception {
        on(Kind.MARIADB, database -> {
            database.execute("create table t (x int) engine = MyISAM");

            assertThatThrownBy(() -> database.write("int64", "1")).hasMessageContainingAll("MyISAM", "InnoDB");
        });
    }

    @Test
    void nullDoesNotBecomeThePresent() throws Exception {
        on(Kind.MARIADB, database -> {
            database.execute("create table t (x timestamp not null)");
            DataFrame frame = DataFrame.builder()
                    .add("x", Type.INSTANT, Instant.ofEpochSecond(1), null)
                    .build();

            assertThatThrownBy(() -> frame.into(JdbcSink.to(database.database(), "t")))
                    .hasMessageContainingAll("row 2", "null");
        });
    }

    @Test
    void twoColumnsDoNotGoIntoOne() throws Exception {
        TestDatabase sqlite = empty(Kind.SQLITE);
        sqlite.execute("create table t (total int)");
        DataFrame frame = DataFrame.builder()
                .add("Total", new long[] {1})
                .add("total", new long[] {2})
                .build();

        assertThatThrownBy(() -> frame.into(JdbcSink.to(sqlite.database(), "t")))
                .hasMessageContaining("Both \"Total\" and \"total\"");
    }
}
