package io.dstream.sources.jdbc.internal;

import io.dstream.Type;

/**
 * A column as a database describes it.
 *
 * @param name its name
 * @param sqlType the database's name for its type or, for an array, for that of its elements
 * @param type the type that holds its values exactly; text if no other does
 * @param precision the most digits of a number, or characters of a text; 0 if there is no limit
 * @param scale the digits after the point, of a number or of seconds
 * @param remark why it has a type that its reader may not expect, as words that follow its name, or nothing
 */
public record SqlColumn(String name, String sqlType, Type type, int precision, int scale, String remark) {
    /** The SQL type of a column that has no values to give it one. */
    public static final String ONLY_NULLS = "NULL";

    /** Describes a column, with a remark if it is a number that no decimal holds. */
    public SqlColumn(String name, String sqlType, Type type, int precision, int scale) {
        this(
                name,
                sqlType,
                type,
                precision,
                scale,
                isUnboundedNumber(sqlType, type)
                        ? "is read as text, since no decimal holds every value of its numeric type. Cast it in the"
                                + " query, as in cast(x as decimal(18,2)), or use convert."
                        : "");
    }

    /** Returns the decimal with these digits or, if there is none, text. */
    public static Type decimal(int precision, int scale) {
        boolean fits = precision >= 1 && precision <= Type.MAX_PRECISION && scale >= 0 && scale <= precision;
        return fits ? Type.decimal(precision, scale) : Type.STRING;
    }

    /** Returns it with another type for its values. */
    public SqlColumn withType(Type other) {
        return new SqlColumn(name, sqlType, other, precision, scale);
    }

    /** Returns its type or, for an array, that of its elements. */
    public Type plainType() {
        return type.isNested() ? type.element() : type;
    }

    /** Tells whether this is a number of a width that no decimal has, and so is read as text. */
    public boolean isUnboundedNumber() {
        return isUnboundedNumber(sqlType, type);
    }

    private static boolean isUnboundedNumber(String sqlType, Type type) {
        return (type.equals(Type.STRING) || type.equals(Type.listOf(Type.STRING)))
                && sqlType.matches("(?i)(numeric|decimal|number|bignum)\\b.*");
    }
}
