package io.dstream.internal.text;

import io.dstream.Column;
import io.dstream.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** One column of a printed table: its name, its type, a rule, and its values. */
final class PrintedColumn {
    static final String GAP = "  ";
    static final int HEADER_LINES = 3;

    private static final int RULE_LINE = 2;
    private static final int MAX_CHARACTERS = 40;
    private static final Pattern TAKES_NO_CELL = Pattern.compile("[\\p{Mn}\\p{Me}]");
    /** East Asian scripts, their punctuation and emoji. The JDK has no table of widths. */
    private static final Pattern TAKES_TWO_CELLS = Pattern.compile(
            "[\\x{2E80}-\\x{A4CF}\\x{AC00}-\\x{D7A3}\\x{F900}-\\x{FAFF}\\x{FF01}-\\x{FF60}\\x{1F300}-\\x{3FFFD}&&\\P{Mn}]");

    private final Field field;
    private final List<String> lines = new ArrayList<>();
    private int width;

    PrintedColumn(Field field) {
        this.field = field;
        addLine(field.name());
        addLine(field.type().toString());
        addLine("");
    }

    void add(Column values, int row) {
        if (values.isNull(row)) {
            addLine("");
        } else {
            String text = values.text(row);
            addLine(text.isEmpty() || !text.equals(text.strip()) ? '"' + text + '"' : text);
        }
    }

    private void addLine(String text) {
        boolean isLong = text.codePointCount(0, text.length()) > MAX_CHARACTERS;
        String line = Messages.visible(
                isLong ? text.substring(0, text.offsetByCodePoints(0, MAX_CHARACTERS - 3)) + "..." : text);
        lines.add(line);
        width = Math.max(width, cells(line));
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
        String padding = " ".repeat(width - cells(text));
        return field.type().isNumber() || field.type().isDecimal() ? padding + text : text + padding;
    }

    private static int cells(String text) {
        long extra = TAKES_TWO_CELLS.matcher(text).results().count()
                - TAKES_NO_CELL.matcher(text).results().count();
        return text.codePointCount(0, text.length()) + (int) extra;
    }
}
