package io.dstream.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.Main;
import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest extends InFolder {
    private Shell.Result runInto(OutputStream out, String line) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(shell.arguments(line), InputStream.nullInputStream(), out, err);
        return new Shell.Result(status, "", shell.text(err));
    }

    private static OutputStream failingWith(String reason) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(reason);
            }
        };
    }

    @BeforeEach
    void writeInput() {
        shell.write("a.csv", "v\n1\n");
    }

    @Test
    void aTerminalGetsATableUnlessCsvIsAskedFor() {
        assertThat(shell.onTerminal("read a.csv", 80)).isEqualTo("    v\nint64\n-----\n    1\n1 row\n");
        assertThat(shell.onTerminal("read a.csv then write -", 80)).isEqualTo("v\n1\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "read odd.csv",
                "read odd.csv then write -",
                "read odd.csv then select absent",
                "read odd.csv --type k=int8",
                "read odd.csv then compare a.csv",
                "read odd.csv --null \033=x",
                "--explain read odd.csv",
                "read \033absent",
                "read a.csv --\033",
                "read a.csv then filter \033"
            })
    void usersTextNeverDrivesTheTerminal(String line) {
        shell.write("odd.csv", "k,\033[31m\n\033]0;title\007,\u009b\n");

        assertThat(shell.onTerminal(line, 80)).contains("\\u001b").doesNotContainPattern("[\\p{Cc}&&[^\n]]");
    }

    @Test
    void aClosedPipeIsQuietButAFullDiskIsNot() {
        assertThat(runInto(failingWith("Broken pipe"), "read a.csv")).isEqualTo(new Shell.Result(0, "", ""));
        assertThat(runInto(failingWith("Broken pipe"), "read a.csv then head 0 then compare a.csv"))
                .isEqualTo(new Shell.Result(1, "", ""));
        assertThat(runInto(failingWith("No space left on device"), "read a.csv"))
                .isEqualTo(new Shell.Result(2, "", "dstream: Cannot write stdout: No space left on device.\n"));
    }

    @Test
    void aClosedPipeStopsNeitherACheckNorASecondOutput() {
        shell.write("many.csv", "v,w\n" + "1,1\n".repeat(200_000) + "0,1\n");

        assertThat(runInto(failingWith("Broken pipe"), "read many.csv then assert v>0")
                        .status())
                .isEqualTo(1);
        assertThat(runInto(failingWith("Broken pipe"), "read many.csv then tee copy.csv")
                        .status())
                .isZero();
        assertThat(folder.resolve("copy.csv")).hasSameBinaryContentAs(folder.resolve("many.csv"));
    }

    @Test
    void runningOutOfMemoryIsAShortError() {
        OutputStream starved = new OutputStream() {
            @Override
            public void write(int value) {
                throw new OutOfMemoryError("Java heap space");
            }
        };

        Shell.Result result = runInto(starved, "read a.csv");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("Out of memory", "-Xmx").hasLineCount(1);
    }
}
