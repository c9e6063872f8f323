package io.dstream.cli.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.cli.database.TestDatabase.Kind;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value is read as the database holds it, or refused. */
class DatabaseReadTest extends WithDatabases {
    private static String texts(Column column) {
        return String.join(
                " ", IntStream.range(0, column.size()).mapToObj(column::text).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SQLITE  | integer       | 1700000000000),(null             | int64         | 1700000000000 null
            SQLITE  | real          | 0.1234567890123456               | float64       | 0.1234567890123456
            SQLITE  | integer       | 1),(2.5                          | float64       | 1.0 2.5
            SQLITE  | integer       | 9007199254740993),(0.5           | string        | 9007199254740993 0.5
            SQLITE  | integer       | 7),('n/a'                        | string        | 7 n/a
            SQLITE  | real          | 0.1 + 0.2),(''                   | string        | `0.30000000000000004 `
            SQLITE  | ``            | '007'                            | string        | 007
            SQLITE  | date          | '2021-03-28'                     | date          | 2021-03-28
            SQLITE  | date          | '2021-03-27'),('2021-03-28 02:30' | timestamp    | 2021-03-27T00:00:00 2021-03-28T02:30:00
            SQLITE  | datetime      | '2021-03-28 02:30:00.5'          | timestamp     | 2021-03-28T02:30:00.5
            SQLITE  | datetime      | '2021-01-01T02:00:00+02:00'      | instant       | 2021-01-01T00:00:00Z
            SQLITE  | datetime      | 1700000000                       | int64         | 1700000000
            SQLITE  | datetime      | '2021-01-01 10:00'),('2021-01-01 10:00Z' | string | 2021-01-01 10:00 2021-01-01 10:00Z
            SQLITE  | boolean       | 1),(0                            | bool          | true false
            SQLITE  | boolean       | 1),(2                            | int64         | 1 2
            SQLITE  | decimal(10,2) | 1),(0.1                          | decimal(10,2) | 1.00 0.10
            SQLITE  | decimal(10,2) | 1.255                            | float64       | 1.255
            SQLITE  | text          | 'a'),(x'ff'                      | binary        | \\x61 \\xff
            SQLITE  | text          | cast(x'e9' as text)              | binary        | \\xe9
            MARIADB | time          | '36:00:00'),('-838:59:59'        | duration      | PT36H -PT838H59M59S
            MARIADB | time(6)       | '-00:00:01.05'                   | duration      | -PT1.05S
            MARIADB | datetime(3)   | '2021-03-28 02:30:00.05'),(null  | timestamp     | 2021-03-28T02:30:00.05 null
            MARIADB | timestamp     | from_unixtime(86400)             | instant       | 1970-01-02T00:00:00Z
            MARIADB | date          | '1582-10-10'                     | date          | 1582-10-10
            MARIADB | year          | 2021),(0                         | int16         | 2021 0
            MARIADB | float         | 16777216),(1.2345678             | float32       | 16777216.0 1.2345678
            MARIADB | boolean       | true),(false),(null              | bool          | true false null
            MARIADB | bit           | 1),(0                            | bool          | true false
            MARIADB | bit(64)       | ~0),(5                           | uint64        | 18446744073709551615 5
            MARIADB | bigint unsigned  | ~0                            | uint64        | 18446744073709551615
            MARIADB | int unsigned     | 4294967295                    | int64         | 4294967295
            MARIADB | tinyint unsigned | 255                           | int32         | 255
            MARIADB | decimal(4,2) unsigned | 99.99                    | decimal(4,2)  | 99.99
            MARIADB | decimal(50,12) | 0.000000000001                  | string        | 0.000000000001
            MARIADB | varbinary(2)  | x'00ff'                          | binary        | \\x00ff
            DUCKDB  | hugeint       | 18446744073709551616             | decimal(38,0) | 18446744073709551616
            DUCKDB  | ubigint       | 18446744073709551615             | uint64        | 18446744073709551615
            DUCKDB  | float         | 0.1),('nan'                      | float32       | 0.1 NaN
            DUCKDB  | date          | '1582-10-10'),('0002-01-01 (BC)' | date          | 1582-10-10 -0001-01-01
            DUCKDB  | timestamp     | '2021-03-28 02:30:00'            | timestamp     | 2021-03-28T02:30:00
            DUCKDB  | timestamp_ns  | '2021-01-01 00:00:00.123456789'  | timestamp(ns) | 2021-01-01T00:00:00.123456789
            DUCKDB  | timestamptz   | '2021-10-31 00:30:00Z'),('2021-10-31 01:30:00Z' | instant | 2021-10-31T00:30:00Z 2021-10-31T01:30:00Z
            DUCKDB  | interval      | '1 day -0.5 seconds'),('-2 days' | duration      | PT23H59M59.5S -PT48H
            DUCKDB  | blob          | '\\xff'                          | binary        | \\xff
            DUCKDB  | varchar[]     | ['a, b', 'c']                    | string        | ['a, b', c]
            H2      | timestamp(9)  | '2021-03-28 02:30:00.000000001'  | timestamp(ns) | 2021-03-28T02:30:00.000000001
            POSTGRESQL | text       | e'a\\t\\\\N'),('\\N'),(null   | string        | `a\t\\N \\N null`
            POSTGRESQL | date       | '0002-01-01 BC'),('10000-01-01'  | date          | -0001-01-01 +10000-01-01
            POSTGRESQL | timestamptz | '0002-01-01 10:00Z BC'          | instant       | -0001-01-01T10:00:00Z
            POSTGRESQL | int[]      | '[0:1]={1,2}'                    | list<int32>   | [1,2]
            POSTGRESQL | box[]      | array[box '1,1,0,0', null]       | list<string>  | ["(1,1),(0,0)",null]
            """)
    void valuesAreKept(Kind kind, String sqlType, String rows, String type, String texts) throws Exception {
        on(kind, database -> {
            database.execute("create table t (x " + sqlType + "); insert into t values (" + rows + ")");

            Column column = database.query("select x from t").getCol("x");

            assertThat(column.type()).hasToString(type);
            assertThat(texts(column)).isEqualTo(texts);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            MARIADB | tinyint(1) | 5                      | 5
            MARIADB | date       | '0000-00-00'           | 0000-00-00
            MARIADB | date       | '2021-00-05'           | 2021-00-05
            MARIADB | datetime   | '0000-00-00'           | 0000-00-00
            MARIADB | timestamp  | '0000-00-00'           | 0000-00-00
            DUCKDB  | date       | 'infinity'             | infinity
            DUCKDB  | timestamp  | '-infinity'            | -infinity
            DUCKDB  | time       | '24:00:00'             | 24:00:00
            DUCKDB  | interval   | '1 month'              | 1 month
            DUCKDB  | hugeint    | 170141183460469231731687303715884105727 | 170141183460469231731687303715884105727
            """)
    void valueThatItsTypeCannotHoldIsRefused(Kind kind, String sqlType, String value, String shown) throws Exception {
        on(kind, database -> {
            database.execute("create table t (x " + sqlType + "); insert into t values (" + value + ")");

            assertThatThrownBy(database.query("select x from t")::memCopy)
                    .hasMessageContainingAll("row 1", "column \"x\"", shown, "Cast");
        });
    }

    @Test
    void expressionOfSqliteHasTheTypeOfItsValues() throws Exception {
        assertThat(empty(Kind.SQLITE)
                        .query("select count(*) n, avg(1) a, upper('a') u")
                        .schema()
                        .fields())
                .extracting(field -> field.type() + field.remark())
                .containsExactly("int64", "float64", "string");
    }

    @Test
    void textAmongTheNumbersOfSqliteGetsANotice() throws Exception {
        TestDatabase sqlite = empty(Kind.SQLITE);
        sqlite.execute("create table t (x integer); insert into t values (1), ('n/a')");

        assertThat(shell.run("read " + sqlite.url() + " --query 'select * from t'")
                        .err())
                .contains("\"x\" is read as text", "row 2 has \"n/a\"");
    }

    @Test
    void bitsThatMayComeAsDigitsAreRefused() throws Exception {
        on(Kind.MARIADB, database -> {
            database.execute("create table t (x bit(8)); insert into t values (5)");

            assertThatThrownBy(database.query("select max(x) from t")::memCopy).hasMessageContaining("x + 0");
        });
    }

    @Test
    void lateErrorOfDuckDbIsNotTakenForTheEnd() throws Exception {
        String failsLate = "select (case when range = 700000 then 'x' else '1' end)::int n from range(800000)";

        assertThatThrownBy(empty(Kind.DUCKDB).query(failsLate)::memCopy).hasMessageContaining("convert string 'x'");
    }

    @ParameterizedTest
    @CsvSource({"sqlite", "duckdb"})
    void missingFileIsNotCreated(String product) {
        assertFails("read jdbc:" + product + ":" + shell.path("typo.db") + " --query 'select 1'", "typo.db");
        assertThat(folder).isEmptyDirectory();
    }
}
