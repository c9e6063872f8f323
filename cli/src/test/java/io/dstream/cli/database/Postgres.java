package io.dstream.cli.database;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A PostgreSQL server of the tests' own, on a free port of loopback and in a temporary folder, until they end. */
public final class Postgres {
    public static final String PASSWORD = "open-sesame";

    private static String url;

    private Postgres() {}

    /** Returns its URL, starting it if need be. */
    public static synchronized String url() throws IOException, InterruptedException {
        if (url == null) {
            File[] debian = Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
            Stream<Path> folders =
                    Stream.of(debian).map(version -> version.toPath().resolve("bin"));
            url = start(Servers.program("initdb", folders).getParent());
        }
        return url;
    }

    private static String start(Path programs) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("dstream-postgres");
        Files.writeString(folder.resolve("password"), PASSWORD);
        Servers.giveToOwner(folder);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(programs, folder)));
        runAsOwner(
                folder, programs.resolve("initdb"), "-D data -U ada -A md5 --pwfile password -E UTF8 --no-locale -N");
        int port = Servers.freePort();
        Files.writeString(
                folder.resolve("data/postgresql.auto.conf"),
                "listen_addresses = '127.0.0.1'\nport = " + port + "\nunix_socket_directories = ''\nfsync = off\n");
        runAsOwner(folder, programs.resolve("pg_ctl"), "-D data -l log -w start");
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=ada";
    }

    private static void stop(Path programs, Path folder) {
        try {
            if (Files.exists(folder.resolve("data/postmaster.pid"))) {
                runAsOwner(folder, programs.resolve("pg_ctl"), "-D data -m immediate -w stop");
            }
            Servers.remove(folder);
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException("The server in " + folder + " may still be running.", failure);
        }
    }

    /** PostgreSQL refuses to run as root. */
    private static void runAsOwner(Path folder, Path program, String arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(Servers.IS_ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
        command.add(program.toString());
        command.addAll(List.of(arguments.split(" ")));
        Servers.run(folder, command);
    }
}
