package io.dstream.cli.database;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.PlanException;
import io.dstream.cli.database.TestDatabase.Kind;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.jdbc.Jdbc;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryMistakesTest extends WithDatabases {
    @ParameterizedTest
    @CsvSource({"POSTGRESQL, $1", "SQLITE, $1", "SQLITE, ?", "SQLITE, :a", "SQLITE, @a"})
    void parameterIsRefusedOutsideQuotes(Kind kind, String parameter) throws Exception {
        TestDatabase database = empty(kind);

        assertThatThrownBy(database.query("select 1 as x where 1 = " + parameter)::memCopy)
                .isInstanceOf(PlanException.class)
                .hasMessageContaining("a parameter at character 25");
        assertRows(database.query("select '" + parameter + "' as a$1 -- " + parameter), "a$1\n" + parameter + "\n");
    }

    @ParameterizedTest
    @CsvSource({
        "SQLITE, a.csv, file:DIR/a.csv",
        "SQLITE, a.csv, file://DIR/a.csv?mode=ro",
        "SQLITE, a b+.csv, file://localhostDIR/a%20b+.csv",
        "SQLITE, a:b;c.csv, DIR/a:b;c.csv",
        "DUCKDB, a:b.db, DIR/a:b.db",
        "DUCKDB, a.db, file://DIR/a.db"
    })
    void queriedFileIsNotReplacedHoweverItIsNamed(Kind kind, String name, String address) throws Exception {
        String start = "jdbc:" + kind.name().toLowerCase(Locale.ROOT) + ":";
        Path file = folder.resolve(name);
        TestDatabase plain = new TestDatabase(start + file);
        plain.execute("create table t (x int); insert into t values (1)");
        Jdbc rows = new TestDatabase(start + address.replace("DIR", folder.toString())).query("select x from t");

        assertRows(rows, "x\n1\n");
        assertThatThrownBy(() -> rows.into(CsvSink.to(file))).hasMessageContaining("would replace the input");
        assertThat(plain.texts("select x from t")).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ":memory:", "file::memory:", "file:scratch?mode=memory"})
    void databaseInMemoryNeedsNoFile(String address) {
        assertRows(new TestDatabase("jdbc:sqlite:" + address).query("select 1 as x"), "x\n1\n");
    }
}
