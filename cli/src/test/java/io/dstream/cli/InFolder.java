package io.dstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that run commands in an empty folder. */
abstract class InFolder {
    @TempDir
    Path folder;

    Shell shell;

    @BeforeEach
    void enterFolder() {
        shell = new Shell(folder);
    }

    void assertPrints(String line, String expected) {
        Shell.Result result = shell.run(line);
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).isEqualTo(expected);
    }

    void assertFails(String line, String... fragments) {
        Shell.Result result = shell.run(line);
        assertThat(result.status()).as(line).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .startsWith("dstream: ")
                .contains(fragments)
                .doesNotContain("Exception", "Internal error");
        assertThat(result.err().lines()).hasSizeLessThan(6);
    }
}
