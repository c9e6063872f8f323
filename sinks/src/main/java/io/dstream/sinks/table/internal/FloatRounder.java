package io.dstream.sinks.table.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.PrintedTable;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Shortens long floats for a reader. Trailing zeros stay, so that 0.99999999999 does not pass for 1.0. */
public final class FloatRounder implements PrintedTable.CellPrinter {
    private static final int LONGEST_WHOLE = 10;

    /** From here on, two decimals keep at least six digits. */
    private static final double LEAST_FIXED = 1e3;

    private static final double MOST_FIXED = 1e15;
    private static final Pattern FINITE = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final Set<String> FLOAT_TYPES = Set.of(Type.FLOAT32.toString(), Type.FLOAT64.toString());
    private static final Set<String> EXTREMES = Set.of("min", "max");

    private final Schema schema;
    private final String significantFormat;
    private final int typePosition;
    private boolean hasRounded;

    /** Takes the significant digits to keep, at most six. */
    public FloatRounder(Schema schema, int digits) {
        this.schema = schema;
        this.significantFormat = "%." + digits + "g";
        this.typePosition = schema.fields().stream().map(Field::name).toList().indexOf("type");
    }

    public boolean hasRounded() {
        return hasRounded;
    }

    @Override
    public String text(Chunk chunk, int position, int row) {
        String text = chunk.column(position).text(row);
        if (text.length() <= LONGEST_WHOLE
                || !isFloat(chunk, position, row)
                || !FINITE.matcher(text).matches()) {
            return text;
        }
        double value = Double.parseDouble(text);
        boolean isFixed = Math.abs(value) >= LEAST_FIXED && Math.abs(value) < MOST_FIXED;
        String rounded = String.format(Locale.ROOT, isFixed ? "%.2f" : significantFormat, value);
        boolean isShorter = rounded.length() < text.length();
        hasRounded |= isShorter;
        return isShorter ? rounded : text;
    }

    /** The least and greatest values that {@code describe} gives are text, beside the name of their type. */
    private boolean isFloat(Chunk chunk, int position, int row) {
        Field field = schema.field(position);
        if (typePosition < 0 || !field.type().equals(Type.STRING) || !EXTREMES.contains(field.name())) {
            return field.type().isFloat();
        }
        Column types = chunk.column(typePosition);
        return !types.isNull(row) && FLOAT_TYPES.contains(types.text(row));
    }
}
