package io.dstream.sinks.jdbc.internal;

import io.dstream.Type;
import io.dstream.internal.text.Hex;
import io.dstream.internal.text.Messages;
import io.dstream.sources.jdbc.internal.SqlColumn;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the types of MySQL hold. Even in a strict mode, it would round, pad or respell the values that are refused here. */
final class MySqlColumns {
    /** Marks a timestamp that may take a null to mean the present. */
    static final String NOT_NULL = " not null";

    private static final Pattern TYPE = Pattern.compile("(?s)(\\w+)(?:\\((\\d+)(?:,(\\d+))?\\))?.*");
    private static final Pattern MEMBER = Pattern.compile("'((?:[^']++|'')*+)'");
    private static final int FIRST_YEAR = 1901;

    private MySqlColumns() {}

    /** Takes a type as the server shows it, such as {@code decimal(5,2) unsigned}. */
    static SqlColumn describe(String name, String sqlType, boolean isNullable) {
        Matcher parts = TYPE.matcher(sqlType);
        int size = parts.matches() && parts.group(2) != null ? Integer.parseInt(parts.group(2)) : 0;
        int scale = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        boolean isUnsigned = sqlType.contains("unsigned");
        Type type = switch (parts.group(1)) {
            case "tinyint" -> isUnsigned ? Type.UINT8 : Type.INT8;
            case "smallint", "year" -> isUnsigned ? Type.UINT16 : Type.INT16;
            case "mediumint", "int" -> isUnsigned ? Type.UINT32 : Type.INT32;
            case "bigint" -> isUnsigned ? Type.UINT64 : Type.INT64;
            case "bit" -> Type.UINT64;
            case "float" -> Type.FLOAT32;
            case "double" -> Type.FLOAT64;
            case "decimal" -> SqlColumn.decimal(size, scale);
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> Type.BINARY;
            case "geometry", "point", "linestring", "polygon" -> Type.BINARY;
            case "multipoint", "multilinestring", "multipolygon", "geometrycollection", "geomcollection" -> Type.BINARY;
            case "date" -> Type.DATE;
            case "time" -> Type.TIME;
            case "datetime" -> Type.TIMESTAMP;
            case "timestamp" -> Type.INSTANT;
            default -> Type.STRING;
        };
        String suffix = type.equals(Type.INSTANT) && !isNullable ? NOT_NULL : "";
        return new SqlColumn(name, sqlType + suffix, type, size, type.hasUnit() ? size : scale);
    }

    /** A boolean is an integer there, and a time may be a duration. */
    static TargetColumn target(SqlColumn column, Type from) {
        Type type = column.type();
        if (from.equals(Type.BOOL) && type.isInteger() && !column.sqlType().startsWith("year")) {
            return new TargetColumn(column.withType(Type.BOOL), ColumnLimit.NONE);
        }
        boolean isSpan = from.kind() == Type.Kind.DURATION && type.equals(Type.TIME);
        return new TargetColumn(isSpan ? column.withType(Type.DURATION) : column, limitOf(column));
    }

    private static ColumnLimit limitOf(SqlColumn column) {
        int size = column.precision();
        return switch (column.sqlType().split("\\W", 2)[0]) {
            case "float", "double" ->
                ColumnLimit.refusing(
                                text -> ColumnLimit.number(text).isEmpty(),
                                "it has no NaN or infinity. Make it null first")
                        .and(size > 0 ? ColumnLimit.ofScale(column.scale()) : ColumnLimit.NONE);
            case "decimal" -> column.isUnboundedNumber() ? ColumnLimit.ofScale(column.scale()) : ColumnLimit.NONE;
            case "year" ->
                ColumnLimit.refusing(
                        text -> Double.parseDouble(text) != 0 && Double.parseDouble(text) < FIRST_YEAR,
                        "its years start at " + FIRST_YEAR + ". Give all four digits, or use another type");
            case "date", "datetime" ->
                ColumnLimit.refusing(
                        text -> text.startsWith("-") || text.startsWith("+"),
                        "its years have four digits and no sign. Convert the column to string");
            case "timestamp" ->
                ColumnLimit.refusing(
                        text -> text.compareTo("1970") < 0,
                        "it starts in 1970. Convert the column to timestamp, for a column of datetime");
            case "varchar" -> ColumnLimit.ofCharacters(size);
            case "char" ->
                ColumnLimit.ofCharacters(size)
                        .and(ColumnLimit.refusing(
                                text -> text.endsWith(" "), "it would lose its last spaces. Trim it, or use varchar"));
            case "binary" ->
                ColumnLimit.refusing(
                        text -> text.length() != Hex.PREFIX_LENGTH + 2 * size,
                        "it does not have " + Messages.count(size, "byte") + ". Use varbinary");
            case "enum" -> ofMembers(column, false);
            case "set" -> ofMembers(column, true);
            default -> ColumnLimit.NONE;
        };
    }

    /** The server would take a number as a position, ignore case, and sort a set. */
    private static ColumnLimit ofMembers(SqlColumn column, boolean isSet) {
        List<String> members = MEMBER.matcher(column.sqlType())
                .results()
                .map(member -> member.group(1).replace("''", "'").replace("\\\\", "\\"))
                .toList();
        if (!isSet) {
            return ColumnLimit.refusing(text -> !members.contains(text), "spell it exactly as one of those");
        }
        return ColumnLimit.refusing(
                text -> {
                    List<String> given = text.isEmpty() ? List.of() : List.of(text.split(",", -1));
                    return !members.stream().filter(given::contains).toList().equals(given);
                },
                "spell its members exactly as those, and in their order");
    }
}
