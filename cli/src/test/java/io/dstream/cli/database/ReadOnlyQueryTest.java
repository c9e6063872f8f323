package io.dstream.cli.database;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DstreamException;
import io.dstream.cli.database.TestDatabase.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReadOnlyQueryTest extends WithDatabases {
    private static final String TABLE = "create table t (x int); insert into t values (1)";

    private static void assertRefused(TestDatabase database, String query) throws Exception {
        assertThatThrownBy(database.query(query)::memCopy, query).isInstanceOf(DstreamException.class);
        assertThat(database.texts("select x from t")).as(query).containsExactly("1");
    }

    @ParameterizedTest
    @EnumSource
    void statementThatWritesIsRefused(Kind kind) throws Exception {
        TestDatabase empty = empty(kind);
        TestDatabase database = new TestDatabase(
                empty.url() + (kind == Kind.MARIADB || kind == Kind.MYSQL ? "&allowMultiQueries=true" : ""));
        database.execute(TABLE);

        for (String query : List.of(
                "select 1; commit; delete from t",
                "select 1; commit; delete from t; commit; select 1",
                "select 1; commit; set transaction read write; delete from t; commit",
                "select ';' /* ' */; commit; delete from t; commit -- '",
                "delete from t returning x",
                "/* select */ update t set x = 2",
                "with gone as (delete from t returning x) select * from gone",
                "with one as (select 1) delete from t returning x",
                "drop table t",
                "truncate table t",
                "")) {
            assertRefused(database, query);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POSTGRESQL | create function f() returns int language sql as 'delete from t returning x' | select f()
            POSTGRESQL | create sequence s | select nextval('s')
            POSTGRESQL | select 1          | explain analyze delete from t
            POSTGRESQL | select 1          | select set_config('transaction_read_only', 'off', true)
            POSTGRESQL | select 1          | select '\\' x; commit; delete from t; commit; select '
            POSTGRESQL | select 1          | select 1 a$$; commit; delete from t; commit; select 1 b$$
            MARIADB    | create function f() returns int begin delete from t;return 1;end | select f()
            MARIADB    | select 1          | set statement tx_read_only = 0 for delete from t returning x
            MARIADB    | select 1          | /*!set statement tx_read_only = 0 for delete from t returning */ (select 1)
            MARIADB    | select 1          | optimize table t
            SQLITE     | select 1          | pragma journal_mode = wal
            SQLITE     | select 1          | pragma user_version = 7
            DUCKDB     | create sequence s | select nextval('s')
            DUCKDB     | select 1          | explain analyze delete from t
            DUCKDB     | select 1          | explain (analyze) checkpoint
            DUCKDB     | select 1          | select e'\\''; commit; delete from t; select ''
            """)
    void writeInDisguiseIsRefused(Kind kind, String preparation, String query) throws Exception {
        on(kind, database -> {
            database.execute(TABLE + "; " + preparation);

            assertRefused(database, query);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            POSTGRESQL | select $q$a;b$q$ x; -- done; really
            POSTGRESQL | select replace('a\\b', '\\', ';') x /* /* ; */ ; */ -- ;
            POSTGRESQL | (select {fn concat('a;', 'b')} x where '{"k":1}'::jsonb ?? 'k');;
            MARIADB    | select replace('a\\';b', "'", '') x # ; drop
            SQLITE     | select [a;b] x from (select 'a;b' as `a;b`);
            DUCKDB     | from (select 'a;b' as ";") select ";" x; -- ;
            H2         | select 'a;b' x;
            """)
    void semicolonThatStartsNoStatementIsAllowed(Kind kind, String query) throws Exception {
        on(kind, database -> assertRows(database.query(query), "x\na;b\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POSTGRESQL | show timezone
            POSTGRESQL | explain select * from t
            MARIADB    | show tables
            MARIADB    | describe t
            MARIADB    | checksum table t
            MARIADB    | explain select * from t
            SQLITE     | pragma table_info(t)
            DUCKDB     | describe t
            DUCKDB     | explain analyze from t
            DUCKDB     | summarize t
            DUCKDB     | pivot t on x using count(*)
            """)
    void otherStatementsThatReadAreAllowed(Kind kind, String query) throws Exception {
        on(kind, database -> {
            database.execute(TABLE);

            assertThat(database.query(query).getColPos(0).size()).isEqualTo(1);
        });
    }

    @Test
    void procedureOfMySqlIsRefusedByName() throws Exception {
        on(Kind.MARIADB, database -> {
            database.execute("create procedure p() select 1");

            for (String query : List.of("call p()", "{call p()}")) {
                assertThatThrownBy(database.query(query)::memCopy).hasMessageContaining("A procedure of MySQL");
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void byteOrderMarkBeforeAQueryIsIgnored(Kind kind) throws Exception {
        assertRows(empty(kind).query("\uFEFFselect 1 x"), "x\n1\n");
    }
}
