package io.dstream.cli.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.database.TestDatabase.Kind;
import io.dstream.cli.fixture.Shell;
import io.dstream.cli.process.RealProcessTest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class DatabaseCommandTest extends WithDatabases {
    private static final List<String> CLASS_PATH =
            List.of(System.getProperty("java.class.path").split(File.pathSeparator));

    /** Returns all that the command prints, in a process with a heap of 48 MB. */
    private String run(Stream<String> classPath, String line, String... jvmOptions) throws IOException {
        List<String> command = new ArrayList<>(RealProcessTest.javaCommand());
        command.set(command.indexOf("-cp") + 1, String.join(File.pathSeparator, classPath.toList()));
        command.addAll(1, List.of("-Xmx48m", "-XX:TieredStopAtLevel=1"));
        // This is the launcher's collector. Under G1, DuckDB's driver retries a failed allocation for minutes.
        command.add(1, "-XX:+UseSerialGC");
        command.addAll(1, List.of(jvmOptions));
        command.addAll(shell.arguments(line));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        return new String(builder.start().getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void driverIsLoadedFromItsJar() throws Exception {
        String jar = CLASS_PATH.stream()
                .filter(entry -> entry.contains("sqlite-jdbc"))
                .findFirst()
                .orElseThrow();
        List<String> others =
                CLASS_PATH.stream().filter(entry -> !entry.equals(jar)).toList();
        String line = "read " + empty(Kind.SQLITE).url() + " --query 'select 7 x'";

        assertThat(run(others.stream(), line)).contains("No JDBC driver", "--driver JAR", "org.xerial:sqlite-jdbc");
        assertThat(run(others.stream(), line + " --driver " + jar)).isEqualTo("x\n7\n");
    }

    @ParameterizedTest
    @CsvSource({"SQLITE", "DUCKDB"})
    void fileOfADatabaseIsAnInput(Kind kind) throws Exception {
        TestDatabase database = empty(kind);
        database.execute("create table t as select 1 x");
        shell.write("a.csv", "x\n2\n");
        Path link = Files.createSymbolicLink(shell.path("report.json"), shell.path("shop.db"));

        Shell.Result result =
                shell.run("read " + database.url() + " --query 'select x from t' then compare a.csv --report " + link);

        assertThat(result.err()).contains("would replace the input");
        assertFails(
                "read " + database.url() + " --query 'select x from t' then write " + link + " --format csv",
                "would replace the input");
        assertThat(database.texts("select x from t")).containsExactly("1");
    }

    @Test
    void fileThatIsNoDriverIsRefused() {
        shell.write("a.csv", "a\n1\n");
        String library = CLASS_PATH.stream()
                .filter(entry -> entry.contains("picocli"))
                .findFirst()
                .orElseThrow();

        assertFails("--driver a.csv read a.csv", "the jar a.csv");
        assertFails("--driver " + library + " read a.csv", "no JDBC driver");
    }

    /** After 30,000 rows of one byte come 600 of 200 KB, which together are over twice the heap. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POSTGRESQL | generate_series(1, 30600) seq
            MARIADB    | seq_1_to_30600
            MYSQL      | seq_1_to_30600
            """)
    void rowsThatGrowStayInFixedMemory(Kind kind, String numbers) throws Exception {
        String query = "select repeat('x', case when seq > 30000 then 200000 else 1 end) s from " + numbers;

        assertThat(run(
                        CLASS_PATH.stream(),
                        "read " + empty(kind).url() + " --query \"" + query + "\" then aggregate 'n = sum(length(s))'"))
                .isEqualTo("n\n120030000\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POSTGRESQL | select generate_series(1, 1000000000000) n
            MARIADB    | select seq n from seq_1_to_1000000000000
            MYSQL      | select seq n from seq_1_to_1000000000000
            DUCKDB     | select range + 1 n from range(1000000000000)
            """)
    void headLeavesTheRestOfAResultUnread(Kind kind, String query) throws Exception {
        assertPrints("read " + empty(kind).url() + " --query '" + query + "' then head 2", "n\n1\n2\n");
    }

    @Test
    void rowsThatTheDriverOfDuckDbCannotHoldAreRefusedByName() throws Exception {
        assertThat(run(
                        CLASS_PATH.stream(),
                        "read jdbc:duckdb: --query \"select repeat('x', 50000) s from range(2048)\" then count"))
                .contains("2048 rows at a time", "-Xmx");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:duckdb:", "jdbc:sqlite::memory:"})
    void driverThatCannotBeUnpackedNamesTheTemporaryFolder(String url) throws Exception {
        shell.write("file", "");
        Path unusable = shell.path("file").resolve("tmp");

        assertThat(run(CLASS_PATH.stream(), "read " + url + " --query 'select 1'", "-Djava.io.tmpdir=" + unusable))
                .contains("dstream: Cannot load the driver", unusable.toString());
    }

    @Test
    void rowLargerThanTheHeapIsRefusedByName() throws Exception {
        assertThat(run(
                        CLASS_PATH.stream(),
                        "read " + empty(Kind.POSTGRESQL).url() + " --query \"select repeat('x', 60000000) s\""))
                .contains("Row 1 of the query takes more than");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql+psycopg2://app:sesame@127.0.0.1:1/db",
                "mysql://app:sesame@127.0.0.1:1/db",
                "other://app:a/b,sesame@127.0.0.1:1/db",
                "other://:a@sesame@127.0.0.1:1",
                "postgres:/app:sesame@127.0.0.1:1/db",
                "postgres//app:sesame@127.0.0.1:1/db",
                "postgres://127.0.0.1:1/db?password=sesame",
                "DATABASE_URL=postgres://app:sesame@127.0.0.1:1/db",
                "\"postgres://app:sesame@127.0.0.1:1/db\"",
                "app:sesame@127.0.0.1:1/db",
                "127.0.0.1:1/db?user=app&password=sesame",
                "//127.0.0.1/db?password=sesame",
                "app:sesame@tcp(127.0.0.1:1)/db",
                "JDBC:none://127.0.0.1:1/db?password=sesame",
                " jdbc:none://127.0.0.1:1/db?password=sesame",
                "jdbc:none://127.0.0.1:1/db?password=open sesame",
                "jdbc:none://127.0.0.1:1/db&password=sesame",
                "jdbc:none:/app:sesame@127.0.0.1:1/db",
                "jdbc:none:thin:app/sesame@127.0.0.1:1/db",
                "jdbc:none://127.0.0.1:1;user=app;password={a;sesame}",
                "host=127.0.0.1 port=1 password=sesame",
                "password=sesame host=127.0.0.1",
                "Data Source=127.0.0.1,1;User Id=app;Pwd=sesame"
            })
    void passwordIsNotEchoedWhereverItsAddressStands(String address) {
        shell.write("a.csv", "a\n1\n");
        for (String line : List.of(
                "URL",
                "read URL",
                "read URL --query 'select 1'",
                "read a.csv URL",
                "read a.csv --query URL",
                "read a.csv --url URL",
                "read a.csv --url=URL",
                "read a.csv then URL",
                "read a.csv then select URL",
                "read a.csv then filter URL",
                "read a.csv then join URL --on a",
                "read a.csv then write URL",
                "read a.csv then write URL --table t",
                "read a.csv then write b.csv URL",
                "read a.csv then compare a.csv --report URL",
                "--threads URL read a.csv",
                "help URL")) {
            for (String explain : List.of("", "--explain ")) {
                Shell.Result result = shell.run(explain + line.replace("URL", "'" + address + "'"));

                assertThat(result.out() + result.err()).as(line).doesNotContain("sesame", "Internal error");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "read jdbc:none:x --password sesame --query 'select 1'",
                "read jdbc:none:x --password=sesame --query 'select 1'",
                "read host=127.0.0.1 password=sesame",
                "PGPASSWORD=sesame read a.csv",
                "'read jdbc:none:x?password=sesame then head'"
            })
    void passwordOutsideAnAddressIsNotEchoed(String line) {
        assertThat(shell.run(line).err()).startsWith("dstream: ").doesNotContain("sesame");
    }

    @Test
    void columnsMayBeNamedLikeTheKeysOfAnAddress() {
        shell.write("a.csv", "user,password\nada,x\nbob,http://a:b@c/\n");

        assertPrints(
                "read a.csv then filter \"user='bob' and password='http://a:b@c/'\" then mutate password=user"
                        + " then rename user=u,password=p",
                "u,p\nbob,bob\n");
    }
}
