package io.dstream.sinks.jdbc;

import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.sinks.jdbc.internal.JdbcWriter;
import io.dstream.sinks.jdbc.internal.SqlTable;
import io.dstream.sources.jdbc.Database;
import java.sql.SQLException;
import java.util.List;

/**
 * Writes a table of a database, in batches and in one transaction. It is immutable.
 *
 * <p>A missing table is created, and an existing one is appended to by the names of its columns. Names are quoted, and
 * values bound. A value that the database would round or cut short is an error, after which the database is as it was.
 */
public final class JdbcSink implements Sink {
    private final Database database;
    private final List<String> table;

    private JdbcSink(Database database, List<String> table) {
        this.database = database;
        this.table = table;
    }

    /** Writes the table with exactly this name, perhaps after that of its schema: {@code to(shop, "sales", "orders")}. */
    public static JdbcSink to(Database database, String... table) {
        if (table.length == 0) {
            throw new PlanException("The table to write needs a name.");
        }
        return new JdbcSink(database, List.of(table));
    }

    @Override
    public Writer open(Schema schema, Run run) {
        SqlTable opened = SqlTable.open(database, table);
        try {
            return new JdbcWriter(opened, schema, run);
        } catch (SQLException failure) {
            opened.close();
            throw database.failure("write to", failure);
        } catch (RuntimeException failure) {
            opened.close();
            throw failure;
        }
    }
}
