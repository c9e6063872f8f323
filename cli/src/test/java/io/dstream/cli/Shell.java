package io.dstream.cli;

import io.dstream.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Runs command lines in this process, as if typed in a folder. */
final class Shell {
    private static final Pattern PIECE = Pattern.compile("'([^']*)'|\"((?:\\\\.|[^\"\\\\])*)\"|([^\\s'\"]+)|\\s+");
    private static final Pattern FILE_NAME =
            Pattern.compile("[\\w*/-]+\\.(csv|tsv|txt|parquet|dstream|bcols)(\\.\\w+)?|\\w+\\.(json|svg)");

    private final Path folder;

    Shell(Path folder) {
        this.folder = folder;
    }

    record Result(int status, String out, String err) {}

    /** Splits a line as bash would, for quotes alone. */
    static List<String> words(String line) {
        List<String> words = new ArrayList<>();
        boolean inWord = false;
        for (MatchResult piece : PIECE.matcher(line).results().toList()) {
            String text = piece.group(2) != null
                    ? piece.group(2).replaceAll("\\\\([\"\\\\])", "$1")
                    : piece.group(1) != null ? piece.group(1) : piece.group(3);
            if (text != null) {
                words.add(inWord ? words.remove(words.size() - 1) + text : text);
            }
            inWord = text != null;
        }
        return words;
    }

    /** A process cannot change its folder, so words that look like files are given this one. */
    List<String> arguments(String line) {
        return words(line).stream()
                .map(word -> FILE_NAME.matcher(word).matches() ? folder + File.separator + word : word)
                .toList();
    }

    String text(ByteArrayOutputStream printed) {
        return printed.toString(StandardCharsets.UTF_8).replace(folder + File.separator, "");
    }

    Result run(String line) {
        return run(line, "");
    }

    Result run(String line, String stdin) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status =
                Main.run(arguments(line), new ByteArrayInputStream(stdin.getBytes(StandardCharsets.UTF_8)), out, err);
        return new Result(status, text(out), text(err));
    }

    /** Returns what a terminal would show: stdout and stderr together. */
    String onTerminal(String line, int width) {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        Main.run(arguments(line), new Console(InputStream.nullInputStream(), screen, screen, width));
        return text(screen);
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    void write(String name, String text) {
        try {
            Files.writeString(path(name), text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
