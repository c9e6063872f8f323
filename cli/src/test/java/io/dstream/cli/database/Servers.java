package io.dstream.cli.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the tests' own database servers share. */
final class Servers {
    static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));

    private Servers() {}

    /** Finds a program on the PATH or in other folders. Without it the test is skipped, but under CI it fails. */
    static Path program(String name, Stream<Path> otherFolders) {
        Optional<Path> program = Stream.concat(
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of),
                        otherFolders)
                .map(folder -> folder.resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(program.isPresent() || "true".equals(System.getenv("CI")), name + " is not installed");
        assertThat(program).as(name).isPresent();
        return program.get();
    }

    static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }

    /** Under root, a server runs as nobody. */
    static void giveToOwner(Path folder) throws IOException, InterruptedException {
        if (IS_ROOT) {
            run(folder, List.of("chown", "-R", "nobody", "."));
        }
    }

    static void remove(Path folder) throws IOException, InterruptedException {
        run(folder.getParent(), List.of("rm", "-r", folder.toString()));
    }

    static void run(Path folder, List<String> command) throws IOException, InterruptedException {
        run(new ProcessBuilder(command).directory(folder.toFile()));
    }

    static void run(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as("%s: %s", command.command(), output).isZero();
    }
}
