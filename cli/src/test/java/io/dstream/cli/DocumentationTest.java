package io.dstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the {@code console} blocks of the README and the docs, and checks that they show what a terminal would.
 *
 * <p>Each page has a folder of its own, with the sample data. {@code $ cat FILE} shows a file that an earlier command
 * wrote, or else creates it. A {@code dstream} command may end in {@code | cat}, to show what goes into a pipe.
 */
class DocumentationTest {
    private static final Path ROOT = Path.of("..");
    private static final int TERMINAL_WIDTH = 120;
    private static final Pattern BLOCK = Pattern.compile("^```console\n(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL);
    private static final Pattern DSTREAM = Pattern.compile("(?:bin/)?dstream (.*?)( \\| cat)?");

    @TempDir
    Path folder;

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
                    .filter(page -> page.toString().endsWith(".md") && Files.exists(page))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void commandsPrintWhatThePageShows(Path page) throws IOException {
        check(Files.readString(page));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$ cat a.csv\nv\n1\n$ dstream read a.csv | cat\nv\n2\n",
                "$ cat samples/data/trips.csv\nv\n",
                "$ ls\n",
                "dstream --version\n"
            })
    void wrongOutputAndCommandsThatCannotBeRunAreCaught(String block) {
        assertThatThrownBy(() -> check("```console\n" + block + "```\n")).isInstanceOf(AssertionError.class);
    }

    @Test
    void theReferenceHasEveryStep() throws IOException {
        StringBuilder pages = new StringBuilder();
        for (Path page : pages()) {
            pages.append(Files.readString(page));
        }
        String reference = pages.toString();

        assertThat(Commands.names()).allMatch(step -> reference.contains("\n| `" + step));
    }

    private void check(String page) throws IOException {
        Path data = Files.createDirectories(folder.resolve("samples/data"));
        Files.copy(ROOT.resolve("samples/data/trips.csv"), data.resolve("trips.csv"));
        for (MatchResult block : BLOCK.matcher(page).results().toList()) {
            assertThat(block.group(1)).startsWith("$ ");
            for (String exchange : block.group(1).substring(2).split("(?m)^\\$ ", -1)) {
                String[] commandAndOutput = exchange.replace("\\\n", " ").split("\n", 2);
                check(commandAndOutput[0], commandAndOutput[1]);
            }
        }
    }

    private void check(String command, String shown) {
        Shell shell = new Shell(folder);
        Matcher dstream = DSTREAM.matcher(command);
        if (dstream.matches()) {
            int width = dstream.group(2) == null ? TERMINAL_WIDTH : Console.NO_TERMINAL;
            assertThat(shell.onTerminal(dstream.group(1), width)).as(command).isEqualTo(shown);
            return;
        }
        assertThat(command)
                .as("A console block runs only dstream and cat. Mark other blocks as sh.")
                .startsWith("cat ");
        String file = command.substring("cat ".length());
        if (Files.exists(shell.path(file))) {
            assertThat(shell.path(file)).content(StandardCharsets.UTF_8).isEqualTo(shown);
        } else {
            shell.write(file, shown);
        }
    }
}
