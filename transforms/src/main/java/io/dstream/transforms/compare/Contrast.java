package io.dstream.transforms.compare;

import io.dstream.Column;
import io.dstream.Messages;
import io.dstream.Type;
import io.dstream.text.Hex;
import java.util.Arrays;
import java.util.Locale;

/** Words a value so that a reader can see how it differs from another. */
final class Contrast {
    /** The characters shown on each side of the first difference in a long text. */
    private static final int CONTEXT = 30;

    private Contrast() {}

    /** Returns the value in a row of one column, to stand next to that of the other. */
    static String show(Column values, Column others, int row) {
        if (values.isNull(row)) {
            return "null";
        }
        String text = values.text(row);
        String other = others.isNull(row) ? "" : others.text(row);
        String shown = values.type().equals(Type.STRING) ? showText(text, other) : text;
        if (values.type().equals(Type.BINARY) && text.length() > 2 * CONTEXT) {
            shown = showText(text.substring(Hex.PREFIX_LENGTH), other.replaceFirst("^\\\\x", ""));
        }
        boolean onlyTypesTell = !others.isNull(row) && text.equals(other);
        return onlyTypesTell ? shown + " (" + values.type() + ")" : shown;
    }

    private static String showText(String text, String other) {
        int[] points = text.codePoints().toArray();
        int mismatch = Math.max(Arrays.mismatch(points, other.codePoints().toArray()), 0);
        int from = Math.max(mismatch - CONTEXT, 0);
        int to = Math.min(from + 2 * CONTEXT, points.length);
        String excerpt = new String(points, from, to - from).replace("\\", "\\\\");
        String quoted = (from > 0 ? "...\"" : "\"") + Messages.visible(excerpt) + (to < points.length ? "\"..." : "\"");
        boolean mayBeLookalike = !other.isEmpty() && mismatch < points.length && points[mismatch] > '~';
        return mayBeLookalike
                ? String.format(Locale.ROOT, "%s (character %d is U+%04X)", quoted, mismatch + 1, points[mismatch])
                : quoted;
    }
}
