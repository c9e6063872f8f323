package io.dstream.sinks.jdbc;

import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.sources.jdbc.Database;
import io.dstream.sources.jdbc.SqlColumn;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A table to write, and the statements about it. Only here do names become SQL. */
final class SqlTable {
    final Database database;
    final Connection connection;
    private final DatabaseMetaData server;
    private final String name;

    SqlTable(Database database, Connection connection, List<String> parts) throws SQLException {
        this.database = database;
        this.connection = connection;
        this.server = connection.getMetaData();
        List<String> quoted = new ArrayList<>();
        for (String part : parts) {
            quoted.add(quote(part, server.getMaxTableNameLength()));
        }
        this.name = String.join(".", quoted);
    }

    /** Returns the column of the table for each of a schema's, first creating the table if there is none. */
    List<SqlColumn> columnsFor(Schema schema) throws SQLException {
        List<SqlColumn> columns;
        try {
            columns = describe();
        } catch (SQLException missing) {
            // Drivers have no common code for a missing table. If the fault is another, creating it fails too.
            connection.rollback();
            create(schema);
            columns = describe();
        }
        if (database.isPostgres()) {
            PostgresColumns.refine(columns, name, connection, database);
        }
        Schema names = Schema.of(columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList());
        List<SqlColumn> matched = new ArrayList<>();
        for (String column : schema.names()) {
            if (names.find(column) < 0) {
                throw new PlanException("The table " + Messages.visible(name) + " cannot be appended to. "
                        + Messages.unknown("column", column, names.names()));
            }
            matched.add(columns.get(names.find(column)));
        }
        return matched;
    }

    private List<SqlColumn> describe() throws SQLException {
        return SqlColumn.describe("SELECT * FROM " + name + " WHERE 1 = 0", connection, database);
    }

    private void create(Schema schema) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            columns.add(quote(field.name(), server.getMaxColumnNameLength()) + " " + sqlType(field.type()));
        }
        try (PreparedStatement create =
                connection.prepareStatement("CREATE TABLE " + name + " (" + String.join(", ", columns) + ")")) {
            create.execute();
        }
    }

    private String sqlType(Type type) {
        return switch (type.kind()) {
            case BOOL -> "boolean";
            case INT8, UINT8, INT16 -> "smallint";
            case UINT16, INT32 -> "integer";
            case UINT32, INT64 -> "bigint";
            case UINT64 -> "numeric(20,0)";
            case DECIMAL -> "numeric(" + type.precision() + "," + type.scale() + ")";
            case FLOAT32 -> "real";
            case FLOAT64 -> "double precision";
            case STRING -> "text";
            case BINARY -> database.isPostgres() ? "bytea" : "blob";
            case DATE -> "date";
            case TIME -> "time";
            case TIMESTAMP -> "timestamp";
            case INSTANT -> "timestamp with time zone";
            case DURATION -> database.isPostgres() ? "interval" : "text";
            case LIST, RECORD -> {
                // An array of arrays must be a rectangle.
                boolean isFlatList =
                        type.kind() == Type.Kind.LIST && !type.element().isNested();
                yield !database.isPostgres() ? "text" : isFlatList ? sqlType(type.element()) + "[]" : "jsonb";
            }
        };
    }

    PreparedStatement prepareInsert(List<SqlColumn> columns) throws SQLException {
        List<String> names = new ArrayList<>();
        for (SqlColumn column : columns) {
            names.add(quote(column.name(), server.getMaxColumnNameLength()));
        }
        return connection.prepareStatement("INSERT INTO " + name + " (" + String.join(", ", names) + ") VALUES ("
                + String.join(", ", Collections.nCopies(names.size(), "?")) + ")");
    }

    /** PostgreSQL would cut a long name short without a word. A limit of 0 is none. */
    private String quote(String identifier, int limit) throws SQLException {
        if (identifier.isEmpty() || identifier.indexOf(0) >= 0) {
            throw new PlanException(
                    "A database cannot have the name " + Messages.quote(identifier) + ". Rename it first.");
        }
        int length = identifier.getBytes(StandardCharsets.UTF_8).length;
        if (limit > 0 && length > limit) {
            throw new PlanException("The name " + Messages.quote(identifier) + " has " + length
                    + " bytes, and the database allows " + limit + ". Shorten it.");
        }
        String mark = server.getIdentifierQuoteString();
        return mark + identifier.replace(mark, mark + mark) + mark;
    }
}
