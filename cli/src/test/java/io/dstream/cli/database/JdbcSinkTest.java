package io.dstream.cli.database;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.jdbc.JdbcSink;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdbcSinkTest extends WithPostgres {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bool           | true                        | boolean                     | t
            uint8          | 255                         | smallint                    | 255
            uint32         | 4294967295                  | bigint                      | 4294967295
            uint64         | 18446744073709551615        | numeric                     | 18446744073709551615
            float32        | 0.1                         | real                        | 0.1
            float64        | -Inf                        | double precision            | -Infinity
            decimal(30,2)  | 1234567890123456789012.50   | numeric                     | 1234567890123456789012.50
            string         | '); drop table t; --        | text                        | '); drop table t; --
            binary         | \\x00ff                     | bytea                       | \\x00ff
            date           | 0000-02-29                  | date                        | 0001-02-29 BC
            time           | 23:59:59.999999             | time without time zone      | 23:59:59.999999
            timestamp(ns)  | 2021-03-28T02:30:00.000001  | timestamp without time zone | 2021-03-28 02:30:00.000001
            duration       | -PT25H0.000001S             | interval                    | -25:00:00.000001
            """)
    void missingTableIsCreated(String type, String value, String sqlType, String stored) throws SQLException {
        postgres.write(type, value);

        assertThat(texts("select pg_typeof(x) from t")).containsExactly(sqlType);
        assertThat(texts("table t")).containsExactly(stored);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int            | float64        | 2.0                           | 2
            int            | float64        | 2.5                           |
            smallint       | int64          | 40000                         |
            float8         | int64          | 9007199254740993              |
            float8         | int64          | 1152921504606846976           | 1.152921504606847e+18
            real           | float64        | 0.1                           | 0.1
            real           | float64        | 0.123456789                   |
            numeric(5,2)   | float64        | 1.25                          | 1.25
            numeric(5,2)   | float64        | 1.255                         |
            numeric(50,2)  | float64        | 1.255                         |
            numeric(5,-2)  | int64          | 1250                          |
            numeric(5,-2)  | int64          | 1200                          | 1200
            numeric        | float64        | 1.255                         | 1.255
            money          | float64        | 1.255                         |
            varchar(2)     | string         | 'ab '                         |
            varchar(2)     | string         | é😀                           | é😀
            timestamp      | timestamp(ns)  | 2021-01-01T00:00:00.000000001 |
            timestamp(0)   | timestamp      | 2021-01-01T00:00:00.5         |
            date           | timestamp      | 2021-01-01T10:00:00           |
            timestamp      | date           | 2021-01-01                    | 2021-01-01 00:00:00
            jsonb          | string         | [1]                           | [1]
            interval day   | duration       | PT36H                         |
            interval day   | duration       | PT48H                         | 2 days
            interval month | duration       | PT48H                         |
            interval hour to minute    | duration | PT90S                   |
            interval hour to minute    | duration | PT2M                    | 00:02:00
            interval day to second (1) | duration | PT0.25S                 |
            interval day to second (1) | duration | PT0.5S                  | 00:00:00.5
            timetz(0)      | string         | 10:00:00.6+01                 |
            timetz(1)      | string         | 10:00:00.60+01                | 10:00:00.6+01
            "char"         | string         | é                             |
            name           | string         | éééééééééééééééééééééééééééééééé |
            """)
    void appendedValueIsKeptExactlyOrRefused(String sqlType, String type, String value, String stored)
            throws SQLException {
        execute("create table t (x " + sqlType + ")");

        if (stored == null) {
            assertThatThrownBy(() -> postgres.write(type, value)).hasMessageContainingAll("row 1", "column \"x\"");
        } else {
            postgres.write(type, value);
        }
        assertThat(texts("table t")).isEqualTo(stored == null ? List.of() : List.of(stored));
    }

    @Test
    void arrayOfADomainRoundsNothing() throws SQLException {
        execute("create domain price as numeric(5,2); create table t (x price[])");
        Type type = Type.listOf(Type.FLOAT64);

        DataFrame.builder().add("x", type, List.of(1.25), null).build().into(JdbcSink.to(database, "t"));

        assertThatThrownBy(() -> DataFrame.builder()
                        .add("x", type, List.of(1.255), null)
                        .build()
                        .into(JdbcSink.to(database, "t")))
                .hasMessageContaining("1.255");
        assertThat(texts("table t")).containsExactly("{1.25}", null);
    }

    @Test
    void clockReadingIsNoInstant() throws SQLException {
        execute("create table t (x timestamptz)");

        assertThatThrownBy(() -> postgres.write("timestamp", "2021-01-01T00:00:00"))
                .hasMessageContaining("timestamptz");
    }

    @EveryMode
    void listsAndNullsComeBack(Mode mode) {
        DataFrame frame = DataFrame.builder()
                .add("texts", Type.parse("list<string>"), Arrays.asList("a\"\\,{", "NULL", "", null), List.of(), null)
                .add("bytes", Type.parse("list<binary>"), List.of(new byte[] {0, 92}), null, List.of())
                .add("spans", Type.parse("list<duration>"), null, List.of(Duration.ofMillis(-500)), List.of())
                .add("at", Type.INSTANT, Instant.EPOCH, null, Instant.parse("+10000-01-01T00:00:00Z"))
                .add("text", Type.STRING, "", null, " ")
                .build();

        mode.from(frame).into(JdbcSink.to(database, "t"));

        assertSameRows(query("table t"), frame, EqualOptions.defaults().withStrictTypes(true));
    }

    @Test
    void recordsBecomeJson() throws SQLException {
        DataFrame.builder()
                .add("r", Type.parse("record<a: list<int64>>"), Map.of("a", List.of(1, 2)))
                .build()
                .into(JdbcSink.to(database, "t"));

        assertThat(texts("select r -> 'a' -> 1 from t")).containsExactly("2");
    }

    @Test
    void appendingGoesByNameAndLeavesOtherColumnsTheirDefaults() throws SQLException {
        execute("create table t (id serial, b text, a int)");

        Csv.parse("A,b\n1,x\n").into(JdbcSink.to(database, "t"));

        assertThat(texts("select t from t")).containsExactly("(1,x,1)");
        assertThatThrownBy(() -> postgres.write("int64", "1")).hasMessageContaining("No column \"x\"");
    }

    @Test
    void namesStayNames() throws SQLException {
        String name = "a\"; drop table \"b? --";

        DataFrame.builder().add(name, new long[] {1}).build().into(JdbcSink.to(database, name));

        assertThat(texts("select table_name || column_name from information_schema.columns"
                        + " where table_schema = 'public'"))
                .containsExactly(name + name);
    }

    @Test
    void nameThatTheServerWouldCutIsRefused() {
        Source table = DataFrame.builder().add("é".repeat(32), new long[] {1}).build();

        assertThatThrownBy(() -> table.into(JdbcSink.to(database, "t"))).hasMessageContaining("64 bytes");
        assertThatThrownBy(() -> table.into(JdbcSink.to(database, "t".repeat(64))))
                .hasMessageContaining("allows 63");
    }

    @Test
    void lateFailureLeavesNeitherRowsNorTable() throws SQLException {
        String[] values = IntStream.range(0, 5000)
                .mapToObj(row -> row == 4999 ? "a\0" : "" + row)
                .toArray(String[]::new);
        DataFrame frame = DataFrame.builder().add("x", values).build();

        assertThatThrownBy(() -> frame.into(JdbcSink.to(database, "t"))).hasMessageContainingAll("row 5000", "NUL");
        assertThat(texts("select to_regclass('t') is null")).containsExactly("t");

        execute("create table t (x text check (x <> '4500'))");
        assertThatThrownBy(() -> Pipeline.from(frame).head(4999).into(JdbcSink.to(database, "t")))
                .hasMessageContainingAll("rows 4097 to 4999", "check constraint");
        assertThat(texts("table t")).isEmpty();
    }
}
