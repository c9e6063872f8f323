package io.dstream.sinks.jdbc.internal;

import io.dstream.Field;
import io.dstream.Place;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.sources.jdbc.Database;
import io.dstream.sources.jdbc.internal.Connections;
import io.dstream.sources.jdbc.internal.DatabaseProduct;
import io.dstream.sources.jdbc.internal.JdbcDialect;
import io.dstream.sources.jdbc.internal.SqlColumn;
import io.dstream.spi.Diagnostic;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table to write by standard JDBC, with its connection. A subclass has what one product does otherwise. Only here do
 * names become SQL.
 */
public class SqlTable implements AutoCloseable {
    static final int MICROS_DIGITS = 6;
    static final int NANOS_DIGITS = 9;

    final Database database;
    final JdbcDialect dialect;
    final Connection connection;
    final List<String> parts;
    /** Whether the table is new, and a rollback would leave it. */
    private boolean needsDropping;

    SqlTable(Database database, List<String> parts, Map<String, String> driverProperties) {
        this.database = database;
        this.dialect = JdbcDialect.of(database);
        this.connection = database.connect(driverProperties);
        this.parts = parts;
    }

    public static SqlTable open(Database database, List<String> parts) {
        return switch (DatabaseProduct.of(database)) {
            case POSTGRESQL -> new PostgresTable(database, parts);
            case MYSQL -> new MySqlTable(database, parts);
            case SQLITE -> new SqliteTable(database, parts);
            case DUCKDB -> new DuckDbTable(database, parts);
            case OTHER -> new SqlTable(database, parts, Map.of());
        };
    }

    /** Returns the column of the table for each of a schema's, first creating the table if there is none. */
    List<SqlColumn> columnsFor(Schema schema) throws SQLException {
        List<SqlColumn> columns;
        try {
            columns = describe();
        } catch (SQLException failure) {
            if (!mayMeanNoTable(failure)) {
                throw failure;
            }
            connection.rollback();
            create(definitionOf(schema));
            columns = describe();
        }
        Schema names = Schema.of(columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList());
        List<SqlColumn> matched = new ArrayList<>();
        for (String column : schema.names()) {
            if (names.find(column) < 0) {
                throw cannotAppend(Messages.unknown("column", column, names.names()));
            }
            SqlColumn match = columns.get(names.find(column));
            if (matched.contains(match)) {
                throw cannotAppend("Both " + Messages.quote(schema.names().get(matched.indexOf(match))) + " and "
                        + Messages.quote(column) + " would go into its column " + Messages.quote(match.name())
                        + ". Drop or rename one.");
            }
            matched.add(match);
        }
        return matched;
    }

    final PlanException cannotAppend(Object reason) throws SQLException {
        return new PlanException(
                Diagnostic.of("The table " + Messages.visible(name()) + " cannot be appended to. ", reason)
                        .at(Place.of(name())));
    }

    /** Returns the columns of the table, or fails if there is none. */
    List<SqlColumn> describe() throws SQLException {
        return dialect.describe("SELECT * FROM " + name() + " WHERE 1 = 0", connection);
    }

    /** Drivers have no common code for a missing table. If the fault is another, creating it fails too. */
    boolean mayMeanNoTable(SQLException failure) {
        return true;
    }

    private String definitionOf(Schema schema) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            columns.add(quoteColumn(field.name()) + " " + sqlType(field.type()));
        }
        return name() + " (" + String.join(", ", columns) + ")";
    }

    /** Takes the name of the table with its columns. */
    void create(String definition) throws SQLException {
        execute("CREATE TABLE " + definition);
        needsDropping = connection.getMetaData().dataDefinitionCausesTransactionCommit();
    }

    /** Returns the type to create a column with. */
    String sqlType(Type type) {
        String digits = type.hasUnit() && type.unit() == TickUnit.NANOS ? "(9)" : "(6)";
        return switch (type.kind()) {
            case TIME -> "time" + digits;
            case TIMESTAMP -> "timestamp" + digits;
            case INSTANT -> "timestamp" + digits + " with time zone";
            default -> commonType(type);
        };
    }

    /** Returns a type under the name that most databases know. */
    static String commonType(Type type) {
        return switch (type.kind()) {
            case BOOL -> "boolean";
            case INT8, UINT8, INT16 -> "smallint";
            case UINT16, INT32 -> "integer";
            case UINT32, INT64 -> "bigint";
            case UINT64 -> "numeric(20,0)";
            case DECIMAL -> "numeric(" + type.precision() + "," + type.scale() + ")";
            case FLOAT32 -> "real";
            case FLOAT64 -> "double precision";
            case BINARY -> "blob";
            case DATE -> "date";
            case TIME -> "time";
            case TIMESTAMP -> "timestamp";
            case INSTANT -> "timestamp with time zone";
            case STRING, DURATION, LIST, RECORD -> "text";
        };
    }

    /** Returns how a column takes values of a type. */
    TargetColumn target(SqlColumn column, Type from) {
        ColumnLimit limit = column.sqlType().matches("(?i).*char.*")
                ? ColumnLimit.ofCharacters(column.precision())
                : ColumnLimit.NONE;
        boolean hasScale = column.precision() > 0 && column.isUnboundedNumber();
        return new TargetColumn(column, hasScale ? ColumnLimit.ofScale(column.scale()) : limit);
    }

    /** Tells whether a column would put a value of its own in place of a null, other than a new key. */
    boolean replacesNull(SqlColumn column) {
        return false;
    }

    /** Returns what to bind for a value that has just been found to fit. */
    Object parameter(String text, ValueFit fit) {
        return dialect.parameter(fit.box(text));
    }

    /** Returns what to bind for an array, given its elements in quotes and separated by commas. */
    String array(String elements) {
        return "[" + elements + "]";
    }

    void bind(PreparedStatement insert, int index, @Nullable Object value) throws SQLException {
        if (value == null) {
            insert.setNull(index, Types.NULL);
        } else {
            insert.setObject(index, value);
        }
    }

    final PreparedStatement prepareInsert(List<SqlColumn> columns) throws SQLException {
        List<String> names = new ArrayList<>();
        for (SqlColumn column : columns) {
            names.add(quoteColumn(column.name()));
        }
        DatabaseProduct.of(database).useUtc(connection);
        return connection.prepareStatement("INSERT INTO " + name() + " (" + String.join(", ", names) + ") VALUES ("
                + String.join(", ", Collections.nCopies(names.size(), "?")) + ")");
    }

    void commit() throws SQLException {
        connection.commit();
        needsDropping = false;
    }

    /** Undoes what was not committed. */
    @Override
    public final void close() {
        try {
            if (needsDropping) {
                connection.rollback();
                execute("DROP TABLE " + name());
            }
        } catch (SQLException failure) {
            throw database.failure("drop the new, empty table from", failure);
        } finally {
            clearSession();
            Connections.release(connection);
        }
    }

    /** Removes what would outlast a connection's return to a pool. */
    void clearSession() {}

    final void execute(String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.execute();
        }
    }

    /** Returns the name of the table, quoted. */
    final String name() throws SQLException {
        List<String> quoted = new ArrayList<>();
        for (String part : parts) {
            quoted.add(quote(part, connection.getMetaData().getMaxTableNameLength()));
        }
        return String.join(".", quoted);
    }

    private String quoteColumn(String name) throws SQLException {
        return quote(name, connection.getMetaData().getMaxColumnNameLength());
    }

    /** PostgreSQL would cut a long name short without a word. A limit of 0 is none. */
    private String quote(String identifier, int limit) throws SQLException {
        if (identifier.isEmpty() || identifier.indexOf(0) >= 0) {
            throw new PlanException(Diagnostic.of(
                            "A database cannot have the name " + Messages.quote(identifier) + ". Rename it first.")
                    .about(identifier));
        }
        int length = identifier.getBytes(StandardCharsets.UTF_8).length;
        // MySQL counts characters, and refuses a long name by itself.
        if (limit > 0 && length > limit && DatabaseProduct.of(database) != DatabaseProduct.MYSQL) {
            throw new PlanException(Diagnostic.of("The name " + Messages.quote(identifier) + " has " + length
                            + " bytes, and the database allows " + limit + ". Shorten it.")
                    .about(identifier));
        }
        String mark = connection.getMetaData().getIdentifierQuoteString();
        return mark + identifier.replace(mark, mark + mark) + mark;
    }
}
