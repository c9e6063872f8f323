package io.dstream.sinks.jdbc.internal;

import io.dstream.sources.jdbc.internal.JdbcDialect;
import io.dstream.sources.jdbc.internal.SqlColumn;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Asks PostgreSQL for the limits that its driver does not report, and to which it would round without a word. */
final class PostgresColumns {
    /** Follows each column through domains and arrays, to the type of its plain values. */
    private static final String PLAIN_TYPES = """
            WITH RECURSIVE layer (name, type, modifier, is_array, depth) AS (
                SELECT attname, atttypid, atttypmod, false, 0 FROM pg_attribute
                WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped
                UNION ALL
                SELECT name, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END, greatest(modifier, typtypmod),
                    is_array OR typtype <> 'd', depth + 1
                FROM layer JOIN pg_type ON oid = type WHERE typtype = 'd' OR typcategory = 'A')
            SELECT DISTINCT ON (name) name, format_type(type, modifier), is_array, depth
            FROM layer ORDER BY name, depth DESC""";

    private PostgresColumns() {}

    /** Replaces the columns of a table that are arrays of a domain, or intervals with only some fields. */
    static void refine(List<SqlColumn> columns, String table, Connection connection, JdbcDialect dialect)
            throws SQLException {
        List<String> names = columns.stream().map(SqlColumn::name).toList();
        try (PreparedStatement query = connection.prepareStatement(PLAIN_TYPES)) {
            query.setString(1, table);
            try (ResultSet found = query.executeQuery()) {
                while (found.next()) {
                    // The server has quoted any name in the type.
                    String type = found.getString(2);
                    boolean hasFields = type.startsWith("interval ");
                    if (hasFields || found.getInt(4) > 1) {
                        String cast = "SELECT NULL::" + type + (found.getBoolean(3) ? "[]" : "");
                        SqlColumn plain = dialect.describe(cast, connection).get(0);
                        String name = found.getString(1);
                        columns.set(
                                names.indexOf(name),
                                new SqlColumn(
                                        name,
                                        hasFields ? type : plain.sqlType(),
                                        plain.type(),
                                        plain.precision(),
                                        plain.scale()));
                    }
                }
            }
        }
    }
}
