package io.dstream.sinks.jdbc.internal;

import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.sources.jdbc.Database;
import io.dstream.sources.jdbc.internal.SqlColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A table of MySQL or MariaDB. Creating a table commits, so a new one is first a temporary table of the same name, which
 * goes with its connection however that ends.
 */
final class MySqlTable extends SqlTable {
    private static final int NO_SUCH_TABLE = 1146;
    /** Without a strict mode the server cuts or zeroes what does not fit. The others would turn 0 into a key and '' into null. */
    private static final String KEEP_VALUES = "SET sql_mode = CONCAT(REPLACE(@@sql_mode, 'EMPTY_STRING_IS_NULL', ''),"
            + " ',STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION')";

    private static final String ENGINE_WITHOUT_TRANSACTIONS = """
            SELECT t.engine FROM information_schema.tables t JOIN information_schema.engines e ON t.engine = e.engine
            WHERE t.table_schema = coalesce(?, database()) AND t.table_name = ? AND e.transactions = 'NO'""";

    /** The name and columns of the table if it is new, or nothing. */
    private String created = "";

    MySqlTable(Database database, List<String> parts) {
        super(database, parts, Map.of("rewriteBatchedStatements", "true"));
    }

    @Override
    List<SqlColumn> columnsFor(Schema schema) throws SQLException {
        execute(KEEP_VALUES);
        requireTransactions();
        return super.columnsFor(schema);
    }

    private void requireTransactions() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(ENGINE_WITHOUT_TRANSACTIONS)) {
            query.setString(1, parts.size() > 1 ? parts.get(0) : null);
            query.setString(2, parts.get(parts.size() - 1));
            try (ResultSet engine = query.executeQuery()) {
                if (engine.next()) {
                    throw cannotAppend("Its engine, " + engine.getString(1) + ", would keep part of a write that"
                            + " failed. Write a new table, or first run: ALTER TABLE " + Messages.visible(name())
                            + " ENGINE = InnoDB");
                }
            }
        }
    }

    /** The drivers leave out much, such as the digits of a second and the members of an enum. */
    @Override
    List<SqlColumn> describe() throws SQLException {
        List<SqlColumn> columns = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet shown = statement.executeQuery("SHOW COLUMNS FROM " + name())) {
            while (shown.next()) {
                columns.add(MySqlColumns.describe(
                        shown.getString("Field"),
                        shown.getString("Type"),
                        shown.getString("Null").equals("YES")));
            }
        }
        return columns;
    }

    @Override
    boolean mayMeanNoTable(SQLException failure) {
        return failure.getErrorCode() == NO_SUCH_TABLE;
    }

    @Override
    void create(String definition) throws SQLException {
        created = definition + " ENGINE = InnoDB DEFAULT CHARSET = utf8mb4";
        execute("CREATE TEMPORARY TABLE " + created);
    }

    @Override
    void commit() throws SQLException {
        super.commit();
        if (!created.isEmpty()) {
            execute("CREATE TABLE " + created + " SELECT * FROM " + name());
        }
    }

    @Override
    void clearSession() {
        try {
            if (!created.isEmpty()) {
                execute("DROP TEMPORARY TABLE IF EXISTS " + name());
            }
        } catch (SQLException lost) {
            // It has gone with the connection.
        }
    }

    @Override
    String sqlType(Type type) {
        return switch (type.kind()) {
            case UINT64 -> "bigint unsigned";
            case FLOAT32 -> "float";
            case BINARY -> "longblob";
            case STRING, LIST, RECORD -> "longtext";
            case TIME, DURATION -> "time(6)";
            case TIMESTAMP -> "datetime(6)";
            case INSTANT -> "timestamp(6) NULL";
            default -> commonType(type);
        };
    }

    @Override
    TargetColumn target(SqlColumn column, Type from) {
        return MySqlColumns.target(column, from);
    }

    @Override
    boolean replacesNull(SqlColumn column) {
        return column.sqlType().endsWith(MySqlColumns.NOT_NULL);
    }

    @Override
    Object parameter(String text, ValueFit fit) {
        Object value = fit.box(text);
        if (value instanceof Duration duration) {
            Duration size = duration.abs();
            return String.format(
                    Locale.ROOT,
                    "%s%d:%02d:%02d.%09d",
                    duration.isNegative() ? "-" : "",
                    size.toHours(),
                    size.toMinutesPart(),
                    size.toSecondsPart(),
                    size.toNanosPart());
        } else if (value instanceof Float number) {
            // The largest float, as it prints, is out of range.
            return number.doubleValue();
        } else if (value instanceof BigInteger number) {
            return new BigDecimal(number);
        }
        return dialect.parameter(value);
    }
}
