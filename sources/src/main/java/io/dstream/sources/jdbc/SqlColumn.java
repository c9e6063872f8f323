package io.dstream.sources.jdbc;

import io.dstream.TickUnit;
import io.dstream.Type;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * A column as a database describes it.
 *
 * @param name its name
 * @param sqlType the database's name for its type or, for an array, for that of its elements
 * @param type the type that holds its values exactly; text if no other does
 * @param precision the most digits of a number, or characters of a text; 0 if there is no limit
 * @param scale the digits after the point, of a number or of seconds
 */
public record SqlColumn(String name, String sqlType, Type type, int precision, int scale) {
    private static final int MICROS_DIGITS = 6;
    private static final int UINT64_DIGITS = 20;

    /** Returns the columns of a query, without running it. */
    public static List<SqlColumn> describe(String query, Connection connection, Database database) throws SQLException {
        List<SqlColumn> columns = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            ResultSetMetaData described = statement.getMetaData();
            for (int index = 1; described != null && index <= described.getColumnCount(); index++) {
                columns.add(database.isPostgres() ? ofPostgres(described, index) : ofStandard(described, index));
            }
        }
        return columns;
    }

    /** Tells whether this is a number of a width that no decimal has, and so is read as text. */
    public boolean isUnboundedNumber() {
        Type plain = type.isNested() ? type.element() : type;
        return plain.equals(Type.STRING) && sqlType.matches("(?i)numeric|decimal|number");
    }

    /** By name, because the driver calls money a double, bits a bool, and any timestamp one without a zone. */
    private static SqlColumn ofPostgres(ResultSetMetaData described, int index) throws SQLException {
        boolean isArray = described.getColumnType(index) == Types.ARRAY;
        String name = described.getColumnTypeName(index);
        name = isArray ? name.replaceFirst("^_", "") : name;
        int precision = described.getPrecision(index);
        // The driver does not know the scale of an array of intervals.
        int scale = isArray && name.equals("interval") ? MICROS_DIGITS : described.getScale(index);
        Type type = switch (name) {
            case "bool" -> Type.BOOL;
            case "int2", "smallserial" -> Type.INT16;
            case "int4", "serial" -> Type.INT32;
            case "int8", "bigserial", "oid" -> Type.INT64;
            case "float4" -> Type.FLOAT32;
            case "float8" -> Type.FLOAT64;
            case "numeric" -> decimal(precision, scale);
            case "bytea" -> Type.BINARY;
            case "date" -> Type.DATE;
            case "time" -> Type.TIME;
            case "timestamp" -> Type.TIMESTAMP;
            case "timestamptz" -> Type.INSTANT;
            case "interval" -> Type.DURATION;
            default -> Type.STRING;
        };
        return new SqlColumn(
                described.getColumnLabel(index), name, isArray ? Type.listOf(type) : type, precision, scale);
    }

    private static SqlColumn ofStandard(ResultSetMetaData described, int index) throws SQLException {
        int precision = described.getPrecision(index);
        int scale = described.getScale(index);
        TickUnit unit = scale > MICROS_DIGITS ? TickUnit.NANOS : TickUnit.MICROS;
        boolean isSigned = described.isSigned(index);
        Type type = switch (described.getColumnType(index)) {
            case Types.BOOLEAN -> Type.BOOL;
            case Types.TINYINT, Types.SMALLINT -> isSigned ? Type.INT16 : Type.INT32;
            case Types.INTEGER -> isSigned ? Type.INT32 : Type.INT64;
            case Types.BIGINT -> isSigned ? Type.INT64 : Type.decimal(UINT64_DIGITS, 0);
            case Types.REAL -> Type.FLOAT32;
            case Types.FLOAT, Types.DOUBLE -> Type.FLOAT64;
            case Types.NUMERIC, Types.DECIMAL -> decimal(precision, scale);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Type.BINARY;
            case Types.DATE -> Type.DATE;
            case Types.TIME -> Type.TIME.withUnit(unit);
            case Types.TIMESTAMP -> Type.TIMESTAMP.withUnit(unit);
            case Types.TIMESTAMP_WITH_TIMEZONE -> Type.INSTANT.withUnit(unit);
            default -> Type.STRING;
        };
        return new SqlColumn(
                described.getColumnLabel(index), described.getColumnTypeName(index), type, precision, scale);
    }

    private static Type decimal(int precision, int scale) {
        boolean fits = precision >= 1 && precision <= Type.MAX_PRECISION && scale >= 0 && scale <= precision;
        return fits ? Type.decimal(precision, scale) : Type.STRING;
    }
}
