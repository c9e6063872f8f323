package io.dstream.internal.text;

import io.dstream.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of a printed table: its name, its type, a rule, and its values. */
final class PrintedColumn {
    static final String GAP = "  ";
    static final int HEADER_LINES = 3;

    private static final int RULE_LINE = 2;
    private static final int MAX_CHARACTERS = 40;

    private final Field field;
    private final List<String> lines = new ArrayList<>();
    private int width;

    PrintedColumn(Field field) {
        this.field = field;
        addLine(field.name());
        addLine(field.type().toString());
        addLine("");
    }

    void add(@Nullable String text) {
        if (text == null) {
            addLine("");
        } else {
            addLine(text.isEmpty() || !text.equals(text.strip()) ? '"' + text + '"' : text);
        }
    }

    private void addLine(String text) {
        boolean isLong = text.codePointCount(0, text.length()) > MAX_CHARACTERS;
        String line = Messages.visible(
                isLong ? text.substring(0, text.offsetByCodePoints(0, MAX_CHARACTERS - 3)) + "..." : text);
        lines.add(line);
        width = Math.max(width, TextWidth.of(line));
    }

    String name() {
        return field.name();
    }

    int width() {
        return width;
    }

    /** Returns a line, from 0, padded to the width of the column. */
    String line(int index) {
        if (index == RULE_LINE) {
            return "-".repeat(width);
        }
        String text = lines.get(index);
        String padding = " ".repeat(width - TextWidth.of(text));
        return field.type().isNumber() || field.type().isDecimal() ? padding + text : text + padding;
    }
}
