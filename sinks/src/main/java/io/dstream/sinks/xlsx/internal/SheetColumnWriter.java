package io.dstream.sinks.xlsx.internal;

import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.sources.xlsx.internal.SerialDays;
import io.dstream.spi.Diagnostic;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes the cells of one column. */
final class SheetColumnWriter {
    private static final int LONGEST_TEXT = 32_767;
    private static final int WIDEST = 60;
    private static final int MARGIN = 2;
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final long SECONDS_PER_DAY = 86_400;

    /** Excel shows so many digits, and keeps no more of a cell that is edited. */
    private static final int MOST_DIGITS = 15;

    private static final long FIRST_TOO_LONG = 1_000_000_000_000_000L;

    /** What XML cannot hold or would change, and an underscore that would pass for the start of an escape. */
    private static final Pattern ESCAPED =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

    private final Field field;
    private final Type type;
    private final int position;
    private final Worksheet sheet;
    private final Run run;
    private final boolean isText;
    private boolean hasNoticed;

    SheetColumnWriter(Field field, int position, Worksheet sheet, Run run) {
        this.field = field;
        this.type = field.type();
        this.position = position;
        this.sheet = sheet;
        this.run = run;
        this.isText = type.kind() == Type.Kind.STRING || type.kind() == Type.Kind.BINARY || type.isNested();
    }

    void writeName() {
        writeText(field.name(), 0);
        sheet.style(0, position).bold().format("@").set();
        fitWidth(0);
    }

    /** Writes values from a row of the sheet down. The first ones set the width. */
    void write(Column values, int top) {
        int longest = 0;
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                writeValue(values, row, top + row);
                longest = top == 1 ? Math.max(longest, values.text(row).length()) : 0;
            }
        }
        if (top == 1) {
            fitWidth(longest);
        }
        String format = format();
        if (format != null) {
            sheet.range(top, position, top + values.size() - 1, position)
                    .style()
                    .format(format)
                    .set();
        }
    }

    /** A number or a date that is too wide for its column would show as ####. */
    private void fitWidth(int longestValue) {
        String format = format();
        int least = isText ? 0 : Math.max(format == null ? 0 : format.length(), MOST_DIGITS - MARGIN);
        sheet.width(
                position, Math.min(Math.max(Math.max(field.name().length(), longestValue), least) + MARGIN, WIDEST));
    }

    /** The format of text keeps it text even when the cell is edited. */
    private @Nullable String format() {
        return switch (type.kind()) {
            case DATE -> "yyyy-mm-dd";
            case TIME -> "hh:mm:ss";
            case TIMESTAMP -> "yyyy-mm-dd hh:mm:ss";
            case INSTANT -> "yyyy-mm-dd hh:mm:ss \"UTC\"";
            case DURATION -> "[h]:mm:ss";
            case DECIMAL -> type.scale() == 0 ? null : "0." + "0".repeat(Math.min(type.scale(), MOST_DIGITS));
            default -> isText ? "@" : null;
        };
    }

    private void writeValue(Column values, int row, int sheetRow) {
        if (type.kind() == Type.Kind.BOOL) {
            sheet.value(sheetRow, position, values.asLongs().raw(row) != 0);
            return;
        }
        Number number = isText ? null : number(values, row);
        if (number != null) {
            sheet.value(sheetRow, position, number);
            return;
        }
        String text = values.text(row);
        if (!isText && !hasNoticed) {
            hasNoticed = true;
            run.notice(Diagnostic.of("Column " + Messages.quote(field.name())
                            + " has values that a sheet holds only as text, such as " + text + ".")
                    .inColumn(field.name()));
        }
        writeText(text, sheetRow);
    }

    /** Returns null if no number in a cell would be the value. */
    private @Nullable Number number(Column values, int row) {
        if (type.isFloat()) {
            double value = values.asDoubles().get(row);
            // Widening a float32 would show digits that it never had.
            return !Double.isFinite(value)
                    ? null
                    : type.kind() == Type.Kind.FLOAT32 ? Double.valueOf(values.text(row)) : Double.valueOf(value);
        }
        if (type.isDecimal()) {
            BigDecimal value = new BigDecimal(values.text(row));
            return value.stripTrailingZeros().precision() <= MOST_DIGITS ? value : null;
        }
        long stored = ((LongColumn) values).raw(row);
        if (type.isInteger()) {
            return stored < FIRST_TOO_LONG && stored > (type.kind() == Type.Kind.UINT64 ? -1 : -FIRST_TOO_LONG)
                    ? Long.valueOf(stored)
                    : null;
        }
        if (type.kind() == Type.Kind.DATE) {
            long day = stored + SerialDays.EPOCH;
            return day >= SerialDays.FIRST_TRUE_DAY && day < SerialDays.END ? Long.valueOf(day) : null;
        }
        return days(stored, type.unit());
    }

    private @Nullable Double days(long ticks, TickUnit unit) {
        boolean hasDate = type.kind() == Type.Kind.TIMESTAMP || type.kind() == Type.Kind.INSTANT;
        double seconds = (double) unit.seconds(ticks) + (hasDate ? SerialDays.EPOCH * SECONDS_PER_DAY : 0);
        int millis = unit.nanos(ticks) / NANOS_PER_MILLI;
        double days = (seconds * 1000 + millis) / SerialDays.MILLIS_PER_DAY;
        boolean fits = unit.nanos(ticks) % NANOS_PER_MILLI == 0
                && days >= (hasDate ? SerialDays.FIRST_TRUE_DAY : 0)
                && days < SerialDays.END;
        return fits ? days : null;
    }

    private void writeText(String text, int sheetRow) {
        if (text.length() > LONGEST_TEXT) {
            throw new DataException(Diagnostic.of("Row " + sheetRow + " of column " + Messages.quote(field.name())
                            + " has " + text.length() + " characters, and a cell holds " + LONGEST_TEXT
                            + ". Shorten it, or write another format.")
                    .inColumn(field.name()));
        }
        if (isPlain(text)) {
            sheet.inlineString(sheetRow, position, text);
            return;
        }
        // Only rich text is marked as keeping its spaces, and fastexcel drops the characters that XML lacks.
        String escaped = ESCAPED.matcher(text)
                .replaceAll(found -> "_x"
                        + HexFormat.of()
                                .withUpperCase()
                                .toHexDigits(found.group().charAt(0)) + "_");
        sheet.inlineString(
                sheetRow, position, RichText.builder().run(escaped).end().build());
    }

    private static boolean isPlain(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < ' ' || text.charAt(at) >= '\uFFFE') {
                return false;
            }
        }
        return !text.startsWith(" ") && !text.endsWith(" ") && !text.contains("_x");
    }
}
