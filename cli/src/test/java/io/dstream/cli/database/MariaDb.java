package io.dstream.cli.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A MariaDB server of the tests' own, on a free port of loopback and in a temporary folder, until they end. */
final class MariaDb {
    private static String address;

    private MariaDb() {}

    /** Returns what follows the name of the driver in its URL, starting it if need be. */
    static synchronized String address() throws IOException, InterruptedException {
        if (address == null) {
            address = start(Servers.program("mariadbd", Stream.of(Path.of("/usr/sbin"))));
        }
        return address;
    }

    private static String start(Path program) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("dstream-mariadb");
        Files.createDirectory(folder.resolve("data"));
        Path tables = Files.writeString(
                folder.resolve("tables"), "create database mysql;\nuse mysql;\n" + systemTables(program));
        Path user = Files.writeString(
                folder.resolve("user"),
                "grant all on *.* to ada@'127.0.0.1' identified by '" + Postgres.PASSWORD
                        + "';\ncreate database shop;\n");
        Servers.giveToOwner(folder);
        Servers.run(server(program, folder, "--bootstrap").redirectInput(tables.toFile()));

        int port = Servers.freePort();
        Path log = folder.resolve("log");
        // It is as lax as old servers are, and in another zone, so that a test sees whatever relies on its defaults.
        Process server = server(
                        program,
                        folder,
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        "--socket=" + folder.resolve("socket"),
                        "--init-file=" + user,
                        "--skip-name-resolve",
                        "--sql-mode=",
                        "--default-time-zone=+09:00")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, folder)));
        while (server.isAlive() && !Files.readString(log).contains("ready for connections")) {
            Thread.sleep(50);
        }
        assertThat(server.isAlive()).as(Files.readString(log)).isTrue();
        return "://127.0.0.1:" + port + "/shop?user=ada";
    }

    /** The script that would install them needs the programs of the client too. */
    private static String systemTables(Path program) throws IOException {
        Path share = program.toRealPath().getParent().resolveSibling("share");
        return Files.readString(Stream.of("mysql/mysql", "mysql/mariadb", "mariadb/mariadb", "mysql", "mariadb")
                .map(name -> share.resolve(name + "_system_tables.sql"))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow());
    }

    private static ProcessBuilder server(Path program, Path folder, String... options) {
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--innodb-log-file-size=8M",
                "--innodb-flush-log-at-trx-commit=0"));
        command.addAll(Servers.IS_ROOT ? List.of("--user=nobody") : List.of());
        command.addAll(List.of(options));
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    private static void stop(Process server, Path folder) {
        try {
            server.destroyForcibly().waitFor();
            Servers.remove(folder);
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException("The server in " + folder + " may still be running.", failure);
        }
    }
}
