package io.dstream.transforms.internal.operator.compare.tally;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Type;
import io.dstream.internal.text.Hex;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.compare.equality.AnyNumber;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import java.lang.Character.UnicodeScript;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Words a value so that a reader can see how it differs from another. */
public final class ValueContrast {
    /** The characters shown on each side of the first difference in a long text. */
    private static final int CONTEXT = 30;

    private static final int MAX_CELLS = 12;

    private ValueContrast() {}

    /** Returns the value of a column of one row, to stand next to that of another. */
    static String show(Column cell, Column otherCell) {
        if (cell.isNull(0)) {
            return "null";
        }
        String text = isRoundedInteger(cell, otherCell) ? allDigits(cell) : cell.text(0);
        String other = otherCell.isNull(0) ? "" : otherCell.text(0);
        String shown = show(cell.type(), text, other);
        boolean onlyTypesTell = !otherCell.isNull(0) && text.equals(other);
        return onlyTypesTell ? shown + " (" + Messages.visible(cell.type().toString()) + ")" : shown;
    }

    /** Tells whether a float prints as the integer that it stands against, which would hide how they differ. */
    private static boolean isRoundedInteger(Column cell, Column otherCell) {
        return cell.type().isFloat()
                && otherCell.type().isInteger()
                && !otherCell.isNull(0)
                && AnyNumber.isFinite(cell, 0)
                && new BigDecimal(cell.text(0)).compareTo(new BigDecimal(otherCell.text(0))) == 0;
    }

    private static String allDigits(Column cell) {
        return new BigDecimal(AnyNumber.approximately(cell, 0)).toPlainString() + ".0";
    }

    /** Returns the first of some cells of a row, each as {@code name=value}. */
    public static String row(List<ColumnPair> columns, Chunk chunk, int row) {
        List<String> cells = new ArrayList<>();
        for (ColumnPair column : columns.subList(0, Math.min(columns.size(), MAX_CELLS))) {
            Column cell = column.cell(chunk, row);
            String value = cell.isNull(0) ? "null" : show(cell.type(), cell.text(0), "");
            cells.add(Messages.list(List.of(column.name())) + "=" + value);
        }
        return String.join(", ", cells) + (columns.size() > MAX_CELLS ? ", ..." : "");
    }

    private static String show(Type type, String text, String other) {
        if (type.equals(Type.BINARY) && text.length() > 2 * CONTEXT) {
            return excerpt(text.substring(Hex.PREFIX_LENGTH), other.replaceFirst("^\\\\x", ""), "\"");
        }
        if (type.isNested()) {
            return excerpt(text, other, "");
        }
        return type.equals(Type.STRING) ? excerpt(text, other, "\"") : text;
    }

    private static String excerpt(String text, String other, String quote) {
        int[] points = text.codePoints().toArray();
        int mismatch = Math.max(Arrays.mismatch(points, other.codePoints().toArray()), 0);
        int from = Math.max(mismatch - CONTEXT, 0);
        int to = Math.min(from + 2 * CONTEXT, points.length);
        String part = new String(points, from, to - from);
        String visible = Messages.visible(quote.isEmpty() ? part : part.replace("\\", "\\\\"));
        String shown = (from > 0 ? "..." : "") + quote + visible + quote + (to < points.length ? "..." : "");
        int odd = other.isEmpty() ? firstImpostor(points) : mismatch;
        return odd < points.length && points[odd] > '~'
                ? String.format(Locale.ROOT, "%s (character %d is U+%04X)", shown, odd + 1, points[odd])
                : shown;
    }

    /** Finds, in text with nothing to stand against, an odd space, a loose accent, or Greek or Cyrillic amid Latin. */
    private static int firstImpostor(int[] points) {
        boolean hasLatin = Arrays.stream(points).anyMatch(point -> UnicodeScript.of(point) == UnicodeScript.LATIN);
        for (int index = 0; index < points.length; index++) {
            UnicodeScript script = UnicodeScript.of(points[index]);
            boolean passesForLatin = script == UnicodeScript.CYRILLIC
                    || script == UnicodeScript.GREEK
                    || script == UnicodeScript.INHERITED;
            if ((points[index] != ' ' && Character.isSpaceChar(points[index])) || (hasLatin && passesForLatin)) {
                return index;
            }
        }
        return points.length;
    }
}
