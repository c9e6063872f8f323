package io.dstream.cli.database;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DstreamException;
import io.dstream.cli.database.TestDatabase.Kind;
import io.dstream.sinks.jdbc.JdbcSink;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jdbc.Database;
import io.dstream.sources.jdbc.Jdbc;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DataSourceTest extends WithDatabases {
    private static final String ROWS = """
            id,name,price,made,seen,sold
            1,it's,1.5,2021-03-28T02:30:00,2021-03-28T02:30:00Z,2021-03-28
            2,b,2.5,2021-03-28T03:30:00,2021-03-28T03:30:00Z,2021-03-29
            """;

    private int lent;

    /** A pool of one connection, which resets nothing by itself. */
    private Database poolOf(Connection connection) {
        Connection handle = proxy(Connection.class, (self, method, arguments) -> {
            if (method.getName().equals("close")) {
                lent--;
                return null;
            }
            try {
                return method.invoke(connection, arguments);
            } catch (InvocationTargetException failure) {
                throw Objects.requireNonNull(failure.getCause());
            }
        });
        return Database.of(proxy(DataSource.class, (self, method, arguments) -> {
            assertThat(lent++).isZero();
            return handle;
        }));
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(DataSourceTest.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static List<String> session(Kind kind, Connection connection) throws SQLException {
        String sql = switch (kind) {
            case POSTGRESQL -> "select name || setting from pg_settings";
            case MARIADB, MYSQL ->
                "select concat_ws(' ', @@time_zone, @@sql_mode, @@net_write_timeout, @@tx_read_only)";
            case DUCKDB -> "select name || coalesce(value, 'false') from duckdb_settings() order by name";
            case SQLITE -> "pragma query_only";
            case H2 -> "select 1";
        };
        List<String> settings = new ArrayList<>(List.of(connection.getAutoCommit() + " " + connection.isReadOnly()));
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                settings.add(result.getString(1));
            }
        }
        return settings;
    }

    @ParameterizedTest
    @EnumSource
    void valuesAreBoundAndTheConnectionGoesBackAsItCame(Kind kind) throws Exception {
        TestDatabase direct = empty(kind);
        try (Connection connection = DriverManager.getConnection(direct.url())) {
            List<String> before = session(kind, connection);
            Database pool = poolOf(connection);
            Csv.parse(ROWS).into(JdbcSink.to(pool, "t"));

            assertRows(
                    Jdbc.query(pool, "select id from t where name = ? and price < ?", "it's", new BigDecimal("2.0")),
                    "id\n1\n");
            assertRows(
                    Jdbc.query(pool, "select id from t where made > ?", LocalDateTime.parse("2021-03-28T03:00")),
                    "id\n2\n");
            assertRows(
                    Jdbc.query(pool, "select id from t where seen = ?", OffsetDateTime.parse("2021-03-28T04:30+02:00")),
                    "id\n1\n");
            assertRows(Jdbc.query(pool, "select id from t where sold = ?", LocalDate.parse("2021-03-29")), "id\n2\n");
            assertRows(Jdbc.query(pool, "select id from t where id = 2 or name = ?", (Object) null), "id\n2\n");
            assertRows(Jdbc.query(pool, "select id + ? as x from t where name <> '?' order by id", 10), "x\n11\n12\n");
            assertRows(
                    Jdbc.query(pool, "with u as (select * from t where id > ?) select id from u order by 1 limit 1", 1),
                    "id\n2\n");
            assertRows(Jdbc.query(pool, "select id, id from t where id > ? -- twice", 1), "id,id_2\n2,2\n");
            assertRows(
                    Jdbc.query(direct.database(), "select id + ? as x from t where id = ?", 1L << 53, 1),
                    "x\n9007199254740993\n");
            for (int often = 0; often < 4; often++) {
                assertSameRows(
                        Jdbc.query(pool, "select * from t where id > ?", 0).memCopy(), direct.query("select * from t"));
            }
            assertThatThrownBy(() -> Jdbc.query(pool, "select id from t where id = ? or id = ?", 1)
                            .memCopy())
                    .isInstanceOf(DstreamException.class);
            assertThatThrownBy(() -> Jdbc.query(pool, "select id from t where id = ?", 1, 2)
                            .memCopy())
                    .isInstanceOf(DstreamException.class);

            assertThat(lent).isZero();
            assertThat(session(kind, connection)).isEqualTo(before);
            try (Statement statement = connection.createStatement()) {
                statement.execute("delete from t where id = 1");
            }
            assertThat(direct.texts("select id from t")).containsExactly("2");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    void floatIsExactOrRefused(Kind kind) throws Exception {
        TestDatabase direct = empty(kind);
        direct.write("float32", "1.2345678");
        try (Connection plain = DriverManager.getConnection(direct.url());
                Connection exact = DriverManager.getConnection(direct.url() + "&useServerPrepStmts=true")) {
            assertRows(Jdbc.query(poolOf(exact), "select x from t"), "x\n1.2345678\n");
            assertThatThrownBy(
                            () -> Jdbc.query(poolOf(plain), "select x from t").memCopy())
                    .hasMessageContaining("useServerPrepStmts");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    void yearsAndTimesReadAsTheyDoByAUrl(Kind kind) throws Exception {
        TestDatabase direct = empty(kind);
        direct.execute("create table t (y year, span time(6), bits bit(9), flag boolean, d double);"
                + " insert into t values (2021, '-100:00:00.5', 257, true, 0.1e0 + 0.2e0)");
        try (Connection plain = DriverManager.getConnection(direct.url())) {
            assertSameRows(Jdbc.query(poolOf(plain), "select * from t").memCopy(), direct.query("select * from t"));
        }
    }
}
