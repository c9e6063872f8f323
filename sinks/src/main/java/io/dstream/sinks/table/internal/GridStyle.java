package io.dstream.sinks.table.internal;

import io.dstream.internal.text.Messages;

/** How a table of aligned columns is spelt. */
public enum GridStyle {
    PLAIN("", "  ", "", 1),
    MARKDOWN("| ", " | ", " |", 3);

    /** For each ASCII character, whether it may be markup. */
    private static final boolean[] MAY_BE_MARKUP = new boolean[1 << 7];

    static {
        for (char character : "\\|*`[]<>&~$_".toCharArray()) {
            MAY_BE_MARKUP[character] = true;
        }
    }

    final String start;
    final String gap;
    final String end;
    final int leastWidth;

    GridStyle(String start, String gap, String end, int leastWidth) {
        this.start = start;
        this.gap = gap;
        this.end = end;
        this.leastWidth = leastWidth;
    }

    /** Tells whether some text is visible ASCII that needs no escapes, so that each byte takes one place. */
    boolean isPlain(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            byte next = bytes[at];
            if (next < ' ' || next > '~' || (this == MARKDOWN && MAY_BE_MARKUP[next])) {
                return false;
            }
        }
        return true;
    }

    String escape(String text) {
        return Messages.visible(this == PLAIN ? text : withoutMarkup(text));
    }

    private static String withoutMarkup(String text) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            // An underscore within a word starts nothing.
            if (next < MAY_BE_MARKUP.length && MAY_BE_MARKUP[next] && !(next == '_' && isWithinWord(text, index))) {
                escaped.append('\\');
            }
            escaped.append(next);
        }
        return escaped.toString().replace("\r\n", "\n").replace("\n", "<br>");
    }

    private static boolean isWithinWord(String text, int index) {
        return index > 0
                && index + 1 < text.length()
                && Character.isLetterOrDigit(text.codePointBefore(index))
                && Character.isLetterOrDigit(text.codePointAt(index + 1));
    }

    /** Returns what stands under the name of a column. */
    String rule(int width, boolean alignsRight) {
        return "-".repeat(width - 1) + (this == MARKDOWN && alignsRight ? ":" : "-");
    }
}
