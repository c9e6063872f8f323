package io.dstream.sources.jdbc;

import io.dstream.Cursor;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.sources.HeaderNames;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * The result of an SQL query, fetched a chunk at a time. It is immutable.
 *
 * <p>Each scan runs the query once, on a connection of its own, and commits nothing. If it may be reset, it keeps the rows,
 * spilling them if need be, so a reset replays them whatever has happened in the database.
 */
public final class Jdbc implements Source {
    private final Database database;
    private final String query;
    private final int chunkSize;

    private Jdbc(Database database, String query, int chunkSize) {
        this.database = database;
        this.query = query;
        this.chunkSize = chunkSize;
    }

    /** Reads the result of one statement. */
    public static Jdbc query(Database database, String sql) {
        return new Jdbc(database, sql, DEFAULT_CHUNK_SIZE);
    }

    /** Sets the rows in each chunk that user code sees. */
    public Jdbc chunkSize(int rows) {
        return new Jdbc(database, query, Cursor.requireChunkSize(rows));
    }

    @Override
    public int chunkSize() {
        return chunkSize;
    }

    @Override
    public Schema schema() {
        Connection connection = database.connect();
        try {
            return schemaOf(SqlColumn.describe(query, connection, database));
        } catch (SQLException failure) {
            throw database.failure("query", failure);
        } finally {
            Database.release(connection);
        }
    }

    /** SQL allows a name twice, as in a join's {@code select *}, and the second gets a number as it does in CSV. */
    static Schema schemaOf(List<SqlColumn> columns) {
        if (columns.isEmpty()) {
            throw new PlanException("The query gives no columns. It must be one statement, such as a select.");
        }
        List<String> names =
                HeaderNames.unique(columns.stream().map(SqlColumn::name).toList());
        List<Field> fields = new ArrayList<>();
        for (SqlColumn column : columns) {
            String name = names.get(fields.size());
            String remark = column.isUnboundedNumber()
                    ? Messages.quote(name) + " is read as text, since no decimal holds every value of its numeric type."
                            + " Cast it in the query, as in ::numeric(18,2) or ::float8, or use convert."
                    : "";
            fields.add(new Field(name, column.type(), remark));
        }
        return Schema.of(fields);
    }

    @Override
    public Schema draftSchema(Run run) {
        return run.stateOf(this, Schema.class, this::schema);
    }

    @Override
    public Dstream scan(Request request) {
        return new QueryScan(database, query, draftSchema(request.run()), request);
    }

    @Override
    public String toString() {
        return "read " + database + " --query " + Messages.quote(query);
    }
}
