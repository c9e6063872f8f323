package io.dstream.internal.text;

import java.util.regex.Pattern;

/** How many cells of a terminal some text takes. */
public final class TextWidth {
    private static final Pattern TAKES_NO_CELL = Pattern.compile("[\\p{Mn}\\p{Me}]");
    /** East Asian scripts, their punctuation and emoji. The JDK has no table of widths. */
    private static final Pattern TAKES_TWO_CELLS = Pattern.compile(
            "[\\x{2E80}-\\x{A4CF}\\x{AC00}-\\x{D7A3}\\x{F900}-\\x{FAFF}\\x{FF01}-\\x{FF60}\\x{1F300}-\\x{3FFFD}&&\\P{Mn}]");

    private TextWidth() {}

    public static int of(String text) {
        long extra = TAKES_TWO_CELLS.matcher(text).results().count()
                - TAKES_NO_CELL.matcher(text).results().count();
        return text.codePointCount(0, text.length()) + (int) extra;
    }
}
