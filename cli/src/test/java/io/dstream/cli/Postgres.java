package io.dstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A PostgreSQL server of the tests' own, on a free port of loopback and in a temporary folder, until they end. */
final class Postgres {
    static final String PASSWORD = "open-sesame";

    private static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));
    private static String url;

    private Postgres() {}

    /** Returns its URL, starting it if need be. With none installed the test is skipped, but under CI it fails. */
    static synchronized String url() throws IOException, InterruptedException {
        if (url == null) {
            Optional<Path> programs = programs();
            assumeTrue(programs.isPresent() || "true".equals(System.getenv("CI")), "PostgreSQL is not installed");
            assertThat(programs)
                    .as("PostgreSQL's initdb, on the PATH or in /usr/lib/postgresql")
                    .isPresent();
            url = start(programs.get());
        }
        return url;
    }

    private static Optional<Path> programs() {
        File[] debian = Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        return Stream.concat(
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of),
                        Stream.of(debian).map(version -> version.toPath().resolve("bin")))
                .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
                .findFirst();
    }

    private static String start(Path programs) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("dstream-postgres");
        Files.writeString(folder.resolve("password"), PASSWORD);
        if (IS_ROOT) {
            run(folder, List.of("chown", "-R", "nobody", "."));
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(programs, folder)));
        runAsOwner(
                folder, programs.resolve("initdb"), "-D data -U ada -A md5 --pwfile password -E UTF8 --no-locale -N");
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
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
            run(folder.getParent(), List.of("rm", "-r", folder.toString()));
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException("The server in " + folder + " may still be running.", failure);
        }
    }

    /** PostgreSQL refuses to run as root. */
    private static void runAsOwner(Path folder, Path program, String arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(IS_ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
        command.add(program.toString());
        command.addAll(List.of(arguments.split(" ")));
        run(folder, command);
    }

    private static void run(Path folder, List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as("%s: %s", command, output).isZero();
    }
}
