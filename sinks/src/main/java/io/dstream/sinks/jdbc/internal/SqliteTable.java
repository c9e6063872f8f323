package io.dstream.sinks.jdbc.internal;

import io.dstream.Type;
import io.dstream.sources.jdbc.Database;
import io.dstream.sources.jdbc.internal.SqlColumn;
import io.dstream.sources.jdbc.internal.SqliteAffinity;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A table of SQLite, which stores only integers of 64 bits, doubles, text and blobs, whatever a column declares. */
final class SqliteTable extends SqlTable {
    private static final ColumnLimit NOT_NAN = ColumnLimit.refusing(
            text -> text.equalsIgnoreCase("NaN"), "SQLite would make it null. Do so first, or fill it");
    private static final ColumnLimit EXACT_NUMBER = ColumnLimit.refusing(
            text -> ColumnLimit.number(text).filter(number -> !isKept(number)).isPresent(),
            "SQLite would round it to a float. Convert the column to string, for a column of text");
    private static final ColumnLimit STAYS_TEXT = ColumnLimit.refusing(
            text -> ColumnLimit.number(text).isPresent() && !text.matches("0|-?[1-9]\\d{0,17}"),
            "SQLite would make it a number. Declare the column as text");

    SqliteTable(Database database, List<String> parts) {
        super(database, parts, Map.of());
    }

    /** The driver would not tell a column without a type from a numeric one. */
    @Override
    List<SqlColumn> describe() throws SQLException {
        List<SqlColumn> columns = new ArrayList<>();
        try (PreparedStatement query = connection.prepareStatement("SELECT name, type FROM pragma_table_info(?, ?)")) {
            query.setString(1, parts.get(parts.size() - 1));
            query.setString(2, parts.size() > 1 ? parts.get(0) : "main");
            try (ResultSet found = query.executeQuery()) {
                while (found.next()) {
                    columns.add(new SqlColumn(found.getString(1), found.getString(2), Type.STRING, 0, NANOS_DIGITS));
                }
            }
        }
        if (columns.isEmpty()) {
            throw new SQLException("There is no such table.");
        }
        return columns;
    }

    @Override
    String sqlType(Type type) {
        return commonType(type);
    }

    @Override
    TargetColumn target(SqlColumn column, Type from) {
        SqliteAffinity affinity = SqliteAffinity.of(column.sqlType());
        Type type = switch (affinity) {
            case TEXT -> Type.STRING;
            case INTEGER -> from.equals(Type.BOOL) ? from : Type.INT64;
            case REAL -> Type.FLOAT64;
            case BLOB, NUMERIC -> from.isNested() ? Type.STRING : from.isFloat() ? Type.FLOAT64 : from;
        };
        ColumnLimit limit = ColumnLimit.NONE;
        if (type.isFloat()) {
            limit = NOT_NAN;
        } else if (type.isDecimal() || type.equals(Type.UINT64)) {
            limit = EXACT_NUMBER;
        } else if (type.equals(Type.STRING) && affinity == SqliteAffinity.NUMERIC) {
            limit = column.isUnboundedNumber() ? EXACT_NUMBER : STAYS_TEXT;
        }
        return new TargetColumn(column.withType(type), limit);
    }

    private static boolean isKept(BigDecimal number) {
        return BigDecimal.valueOf(number.longValue()).compareTo(number) == 0
                || (Double.isFinite(number.doubleValue())
                        && ValueFit.keeps(Type.FLOAT64, number.doubleValue(), number));
    }

    @Override
    Object parameter(String text, ValueFit fit) {
        return fit.to.kind() == Type.Kind.DURATION ? text : super.parameter(text, fit);
    }
}
