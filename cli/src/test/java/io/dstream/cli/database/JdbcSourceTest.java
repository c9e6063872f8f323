package io.dstream.cli.database;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.cli.Main;
import io.dstream.cli.fixture.Shell;
import io.dstream.internal.Stress;
import io.dstream.sources.jdbc.Jdbc;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcSourceTest extends WithPostgres {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true                                         | bool                | true
            (-32768)::int2                               | int16               | -32768
            9223372036854775807                          | int64               | 9223372036854775807
            0.1::real                                    | float32             | 0.1
            'NaN'::float8                                | float64             | NaN
            1.5::numeric(10,2)                           | decimal(10,2)       | 1.50
            (-1e30)::numeric(38,1)                       | decimal(38,1)       | -1000000000000000000000000000000.0
            1.0 / 3                                      | string              | 0.33333333333333333333
            1200::numeric(5,-2)                          | string              | 1200
            'é😀'                                        | string              | é😀
            B'1'                                         | string              | 1
            '\\x00ff'::bytea                             | binary              | \\x00ff
            date '1500-03-01'                            | date                | 1500-03-01
            time '23:59:59.999999'                       | time                | 23:59:59.999999
            timestamp '2021-03-28 02:30'                 | timestamp           | 2021-03-28T02:30:00
            timestamptz '2021-01-01 02:00+02'            | instant             | 2021-01-01T00:00:00Z
            interval '1 day -0.5 seconds'                | duration            | PT23H59M59.5S
            array[1, null]                               | list<int32>         | [1,null]
            array['a,"b', 'NULL', null]                  | list<string>        | ["a,\\"b","NULL",null]
            array[1.5]::numeric(4,2)[]                   | list<decimal(4,2)>  | [1.50]
            array[timestamptz '2021-01-01 02:00+02']     | list<instant>       | ["2021-01-01T00:00:00Z"]
            '{}'::date[]                                 | list<date>          | []
            null::int[]                                  | list<int32>         | null
            null::int                                    | int32               | null
            """)
    void valuesKeepTheirMeaning(String sql, String type, String text) {
        Column column = query("select " + sql + " as x").getCol("x");

        assertThat(column.type()).hasToString(type);
        assertThat(column.text(0)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'NaN'::numeric(5,2)",
                "'infinity'::date",
                "'-infinity'::timestamp",
                "'infinity'::timestamptz",
                "time '24:00'",
                "interval '1 month'",
                "array[['a']]"
            })
    void valueThatNoTypeHoldsIsRefused(String sql) {
        assertThatThrownBy(() -> query("select " + sql + " as x").memCopy())
                .hasMessageContainingAll("row 1", "column \"x\"", "Cast");
    }

    @Test
    void keepsTheContract() {
        Jdbc rows = query("select n, array[n::text] as n from generate_series(1, 9) n");

        assertThat(rows.schema().names()).containsExactly("n", "n_2");
        Contract.checkSource(Pipeline.from(rows.chunkSize(2))
                .with(Stress.apply(Settings.defaults().withThreads(4), Set.of(Stress.FORCED_SPILL))));
    }

    /** Each scan makes a connection, so only the promises that depend on chunks and spilling are tried in every mode. */
    @EveryMode
    void cutsAndReplaysItsRows(Mode mode) {
        Jdbc numbers = query("select n, n::text as t from generate_series(1, 9) n");
        Source rows = Pipeline.from(numbers.chunkSize(mode.chunkSize())).with(mode.settings());

        Contract.PROMISED_CHUNKS.check(rows);
        Contract.RESET_REPLAYS.check(rows);
    }

    @Test
    void resetReplaysRowsThatTheQueryWouldNotGiveAgain() {
        Source source = Pipeline.from(
                        query("select random() x from generate_series(1, 500)").chunkSize(100))
                .with(Stress.apply(Settings.defaults(), Set.of(Stress.FORCED_SPILL)));
        try (Dstream rows = source.open()) {
            rows.next();
            double[] first = rows.get("x").asDoubles().toArray();
            rows.reset();
            List<Double> whole = values(rows);
            rows.reset();

            assertThat(whole).hasSize(500).startsWith(first[0], first[1]).isEqualTo(values(rows));
        }
    }

    private static List<Double> values(Dstream rows) {
        List<Double> values = new ArrayList<>();
        while (rows.next()) {
            Arrays.stream(rows.get("x").asDoubles().toArray()).forEach(values::add);
        }
        return values;
    }

    @Test
    void rowsAreFetchedOnlyAsTheyAreNeeded() {
        Source failsLate = query("select 1 / (1000 - n) * 0 as x from generate_series(1, 1000) n");

        assertRows(Pipeline.from(failsLate).head(2), "x\n0\n0\n");
        assertThatThrownBy(failsLate::memCopy).hasMessageContaining("division by zero");
    }

    @Test
    void queryChangesNothing() throws SQLException {
        execute("create table t as select 1 x");

        assertThatThrownBy(() -> query("delete from t returning x").memCopy()).hasMessageContaining("read-only");
        assertThat(texts("table t")).containsExactly("1");
    }

    @Test
    void numberWithoutPrecisionGetsANotice() {
        Shell.Result result = shell.run("read '" + url + "&password=open-sesame' --query 'select 0.10 as x'");

        assertThat(result.out()).isEqualTo("x\n0.10\n");
        assertThat(result.err()).contains("\"x\" is read as text", "cast(x as decimal(18,2))");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--explain read URL --query 'select 1' then write URL --table t",
                "--profile read URL --query 'select 1'",
                "read URL --query 'select nothing'",
                "read URLx --query 'select 1'",
                "read URL&user=ada?password=sesame%21 --query 'select 1'",
                "read URL&port=x --query 'select 1'",
                "read jdbc:none:x;pwd=open-sesame --query 'select 1'",
                "read jdbc:none://ada:open-sesame@host --query 'select 1'",
                "read jdbc:none://ada:sesame?x@host --query 'select 1'",
                "read postgres://ada:open-sesame@HOST:PORT/postgres --query 'select 1'",
                "read a.csv then write b.csv URL",
                "URL"
            })
    void passwordIsNeverShown(String line) {
        Shell.Result result = shell.run(line.replace("URL", url + "&password=open-sesame"));

        assertThat(result.out() + result.err()).contains("jdbc:").doesNotContain("sesame", "Internal error");
    }

    @Test
    void commandTakesThePasswordFromTheEnvironment() throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Duser.timezone=Asia/Tokyo",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        String day = "select (timestamptz '2021-01-01 23:00Z')::date::text d";
        Collections.addAll(command, "read", url, "--query", day, "then", "write", url, "--table", "public.\"a.b\"");
        ProcessBuilder process = new ProcessBuilder(command).redirectErrorStream(true);
        process.environment().put("DSTREAM_JDBC_PASSWORD", Postgres.PASSWORD);

        assertThat(process.start().getInputStream()).isEmpty();
        assertThat(texts("table \"a.b\"")).containsExactly("2021-01-01");
    }
}
