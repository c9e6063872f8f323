package io.dstream.sinks.table.internal;

import io.dstream.internal.text.Messages;
import java.util.regex.Pattern;

/** How a table of aligned columns is spelt. */
public enum GridStyle {
    PLAIN("", "  ", "", 1),
    MARKDOWN("| ", " | ", " |", 3);

    /** For each ASCII character, whether it may be markup. */
    private static final boolean[] MAY_BE_MARKUP = new boolean[1 << 7];

    /** An underscore within a word starts nothing. */
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\|*`\\[\\]<>&~$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");

    static {
        for (char character = 0; character < MAY_BE_MARKUP.length; character++) {
            MAY_BE_MARKUP[character] = MARKUP.matcher(String.valueOf(character)).matches();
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
        if (this == PLAIN) {
            return Messages.visible(text);
        }
        return Messages.visible(
                MARKUP.matcher(text).replaceAll("\\\\$0").replace("\r\n", "\n").replace("\n", "<br>"));
    }

    /** Returns what stands under the name of a column. */
    String rule(int width, boolean alignsRight) {
        return "-".repeat(width - 1) + (this == MARKDOWN && alignsRight ? ":" : "-");
    }
}
