package io.dstream.cli;

import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Cuts a file into words by the shell's rules for quotes, backslashes and comments. The end of a line is only a space. */
final class Script {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final String file;
    private final String text;
    private int position;

    private Script(String file, String text) {
        this.file = file;
        this.text = text.replaceAll("\r\n?", "\n");
        this.position = text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
    }

    static List<String> wordsOf(String file) {
        try {
            return new Script(file, Files.readString(Path.of(file))).words();
        } catch (IOException failure) {
            throw ResourceException.unreadable(file, failure);
        }
    }

    private List<String> words() {
        List<String> words = new ArrayList<>();
        while (position < text.length()) {
            if (text.charAt(position) == '#') {
                int end = text.indexOf('\n', position);
                position = end < 0 ? text.length() : end;
            } else if (text.startsWith("\\\n", position) || Character.isWhitespace(text.charAt(position))) {
                position++;
            } else {
                words.add(word());
            }
        }
        return words;
    }

    private String word() {
        StringBuilder word = new StringBuilder();
        while (position < text.length() && !Character.isWhitespace(text.charAt(position))) {
            char next = text.charAt(position++);
            if (next == '\'' || next == '"') {
                addQuoted(next, word);
            } else if (next == '\\' && position < text.length()) {
                addEscaped(word);
            } else {
                word.append(next);
            }
        }
        return word.toString();
    }

    private void addQuoted(char quote, StringBuilder word) {
        int start = position;
        while (position < text.length()) {
            char next = text.charAt(position++);
            if (next == quote) {
                return;
            }
            if (quote == '"'
                    && next == '\\'
                    && position < text.length()
                    && "\"\\$`\n".indexOf(text.charAt(position)) >= 0) {
                addEscaped(word);
            } else {
                word.append(next);
            }
        }
        long line = text.substring(0, start).lines().count();
        throw new PlanException(Messages.visible(file) + ", line " + line + ": a " + quote + " is never closed.");
    }

    /** A dollar is doubled, which is how {@code Parameters} know that it starts no name. */
    private void addEscaped(StringBuilder word) {
        char escaped = text.charAt(position++);
        word.append(escaped == '\n' ? "" : escaped == '$' ? "$$" : String.valueOf(escaped));
    }
}
