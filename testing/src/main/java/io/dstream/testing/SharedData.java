package io.dstream.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Outside data, which lies beside the project and is never copied into it. */
public final class SharedData {
    private SharedData() {}

    /** Returns a folder of it. Where that is absent, the test is skipped, but under CI it goes on and fails. */
    public static Path folder(String name) {
        Path folder = Path.of("../../shared/data", name);
        assumeTrue(Files.isDirectory(folder) || "true".equals(System.getenv("CI")), folder + " is absent");
        return folder;
    }
}
