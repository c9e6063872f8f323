package io.dstream.sources.jdbc;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.RowException;
import io.dstream.Schema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cursor of a running query. Each chunk is one fetch, of as many rows as the size of those before allows. */
final class Fetcher implements AutoCloseable {
    private static final int MOST_ROWS = 1 << 14;
    private static final int GROWTH = 4;
    /** The driver holds a fetch as text, beside the one before it, and its columns are held too. */
    private static final int BYTES_PER_CHUNK_BYTE = 8;
    /** What the driver's arrays cost for each value, even a null. */
    private static final int BYTES_PER_VALUE = 8;

    private final Database database;
    private final Schema schema;
    private final long chunkBytes;
    private final Connection connection;
    private final ResultSet result;
    private final ValueReader[] readers;
    private int fetchRows = 1;
    private long rowsRead;
    private boolean ended;

    Fetcher(Database database, String query, Schema schema, Request request) {
        this.database = database;
        this.schema = schema;
        this.chunkBytes = request.run().budget().step() / BYTES_PER_CHUNK_BYTE;
        // Columns that nothing reads are fetched too, so they count towards the size of a fetch.
        this.readers = new ValueReader[schema.size()];
        Arrays.setAll(
                readers,
                position -> new ValueReader(
                        ColumnBuffer.of(schema.field(position).type()),
                        request.columns().get(position)));
        request.columns().stream()
                .mapToObj(position -> schema.field(position).remark())
                .filter(remark -> !remark.isEmpty())
                .forEach(request.run()::notice);
        this.connection = database.connect();
        try {
            this.result = start(query);
        } catch (SQLException failure) {
            close();
            throw database.failure("query", failure);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    private ResultSet start(String query) throws SQLException {
        if (database.isPostgres()) {
            connection.setReadOnly(true);
        }
        database.begin(connection);
        if (!Jdbc.schemaOf(SqlColumn.describe(query, connection, database)).equals(schema)) {
            throw ResourceException.changed("The schema of " + database);
        }
        PreparedStatement statement = connection.prepareStatement(query);
        statement.setFetchSize(fetchRows);
        return statement.executeQuery();
    }

    /** Returns the next rows, or null at the end. */
    @Nullable
    Chunk next() {
        if (ended) {
            return null;
        }
        try {
            return fetch();
        } catch (SQLException failure) {
            throw database.failure("read from", failure);
        }
    }

    private Chunk fetch() throws SQLException {
        for (ValueReader reader : readers) {
            reader.clear();
        }
        result.setFetchSize(fetchRows);
        int rows = 0;
        for (; rows < fetchRows && result.next(); rows++) {
            readRow();
        }
        if (rows < fetchRows) {
            close();
        }
        Column[] columns = new Column[readers.length];
        long bytes = (long) rows * readers.length * BYTES_PER_VALUE;
        for (int position = 0; position < readers.length; position++) {
            bytes += readers[position].bytes();
            if (readers[position].isWanted) {
                columns[position] = readers[position].column();
            }
        }
        long fitting = chunkBytes * rows / Math.max(bytes, 1);
        fetchRows = (int) Math.max(1, Math.min(fitting, Math.min(GROWTH * fetchRows, MOST_ROWS)));
        return Chunk.of(schema, rows, columns, null);
    }

    private void readRow() throws SQLException {
        for (int position = 0; position < readers.length; position++) {
            if (!readers[position].read(result, position + 1)) {
                Field field = schema.field(position);
                throw new RowException(
                        rowsRead,
                        "column " + Messages.quote(field.name()),
                        Messages.quote(result.getString(position + 1)) + " is not "
                                + field.type().withArticle() + ". Cast the column in the query, for example to text.");
            }
        }
        rowsRead++;
    }

    @Override
    public void close() {
        if (!ended) {
            ended = true;
            Database.release(connection);
        }
    }
}
