package io.dstream.sources.jdbc.internal;

import io.dstream.Type;
import io.dstream.sources.jdbc.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGStatement;

/** Reads PostgreSQL, with every value as the server spells it. */
final class PostgresDialect extends JdbcDialect {
    @Override
    Connection connect(Database database) {
        // Otherwise the driver, not the server, spells some values as text, and in the zone of this machine.
        return database.connect(Map.of("binaryTransfer", "false"));
    }

    @Override
    void beginReading(Connection connection) throws SQLException {
        Connections.execute(
                connection,
                "SET TRANSACTION READ ONLY; SET LOCAL intervalstyle = iso_8601; SET LOCAL bytea_output = hex;"
                        + " SET LOCAL extra_float_digits = 3");
    }

    /** On a pool's connection, the driver would take the values of a query that it has often seen in binary. */
    @Override
    PreparedStatement prepare(String sql, QueryText query, Connection connection) throws SQLException {
        CopyRows.readDriver();
        PreparedStatement statement = super.prepare(sql, query, connection);
        if (statement.isWrapperFor(PGStatement.class)) {
            statement.unwrap(PGStatement.class).setPrepareThreshold(0);
        }
        return statement;
    }

    /** By name, because the driver calls money a double, bits a bool, and any timestamp one without a zone. */
    @Override
    SqlColumn column(ResultSetMetaData described, int index) throws SQLException {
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
            case "numeric" -> SqlColumn.decimal(precision, scale);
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

    @Override
    QueryRows execute(QueryText query, List<SqlColumn> columns, Connection connection) throws SQLException {
        // COPY takes no parameters.
        return query.isSelect() && query.parameters().isEmpty()
                ? new CopyRows(query, columns.size(), connection)
                : super.execute(query, columns, connection);
    }

    @Override
    @Nullable
    Object value(ResultSet row, int index, SqlColumn column) throws SQLException {
        return row.getString(index);
    }

    /** A rollback would wait for the end of the copy. */
    @Override
    void abandon(Connection connection) throws SQLException {
        connection.abort(Runnable::run);
    }
}
