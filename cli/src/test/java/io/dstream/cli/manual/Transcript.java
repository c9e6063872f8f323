package io.dstream.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.console.Console;
import io.dstream.cli.fixture.Shell;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs {@code console} blocks in a folder, and checks that they show what a terminal would.
 *
 * <p>{@code $ cat FILE} shows a file that an earlier command wrote, or else creates it. A {@code dstream} command may end
 * in {@code | cat}, to show what goes into a pipe. The name of a folder ends in a slash.
 */
final class Transcript {
    private static final int TERMINAL_WIDTH = 120;
    private static final Pattern DSTREAM = Pattern.compile("(?:bin/)?dstream (.*?)( \\| cat)?");
    private static final Pattern NAME_UNKNOWN_TO_SHELL =
            Pattern.compile("(?<= )(?=[\\w-]+(/|\\.(jsonl?|arrow|packed|svg|png|html))( |$))");

    private final Path folder;
    private final Shell shell;

    Transcript(Path folder) {
        this.folder = folder;
        shell = new Shell(folder);
    }

    void check(String block) {
        assertThat(block).startsWith("$ ");
        for (String exchange : block.substring(2).split("(?m)^\\$ ", -1)) {
            String[] commandAndOutput = exchange.replace("\\\n", " ").split("\n", 2);
            check(commandAndOutput[0], commandAndOutput[1]);
        }
    }

    private void check(String command, String shown) {
        Matcher dstream = DSTREAM.matcher(command);
        if (dstream.matches()) {
            int width = dstream.group(2) == null ? TERMINAL_WIDTH : Console.NO_TERMINAL;
            String inFolder = NAME_UNKNOWN_TO_SHELL
                    .matcher(dstream.group(1))
                    .replaceAll(Matcher.quoteReplacement("'" + folder + File.separator + "'"));
            assertThat(shell.onTerminal(inFolder, width)).as(command).isEqualTo(shown);
            return;
        }
        assertThat(command).as("A console block runs only dstream and cat.").startsWith("cat ");
        String file = command.substring("cat ".length());
        if (Files.exists(shell.path(file))) {
            assertThat(shell.path(file)).content(StandardCharsets.UTF_8).isEqualTo(shown);
        } else {
            shell.write(file, shown);
        }
    }
}
