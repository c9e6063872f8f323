package io.dstream.sinks.jdbc.internal;

import io.dstream.Chunk;
import io.dstream.ResourceException;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.sources.jdbc.internal.SqlColumn;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** Inserts rows in batches of a bounded size, all in one transaction. */
public final class JdbcWriter implements Sink.Writer {
    private static final int MOST_ROWS = 1 << 12;
    /** What the objects of a driver cost for each value, as a part of the size of a batch. */
    private static final int BYTES_PER_VALUE = 8;
    /** The driver holds each value of a batch as text, and again as bytes. */
    private static final int BYTES_PER_BATCH_BYTE = 16;

    private final SqlTable table;
    private final PreparedStatement insert;
    private final ParameterBinder[] parameters;
    private final long batchBytes;
    private long rowsBefore;
    private int pendingRows;
    private long pendingBytes;

    public JdbcWriter(SqlTable table, Schema schema, Run run) throws SQLException {
        this.table = table;
        this.batchBytes = MemoryBudget.of(run).workspace() / BYTES_PER_BATCH_BYTE;
        List<SqlColumn> columns = table.columnsFor(schema);
        this.parameters = new ParameterBinder[columns.size()];
        Arrays.setAll(
                parameters, position -> new ParameterBinder(schema.field(position), columns.get(position), table));
        this.insert = table.prepareInsert(columns);
    }

    @Override
    public void write(Chunk chunk) {
        for (int position = 0; position < parameters.length; position++) {
            parameters[position].load(chunk.column(position));
        }
        try {
            for (int row = 0; row < chunk.size(); row++) {
                add(chunk, row);
            }
        } catch (SQLException failure) {
            throw unwritable(failure);
        }
    }

    private void add(Chunk chunk, int row) throws SQLException {
        try {
            for (int position = 0; position < parameters.length; position++) {
                parameters[position].bind(insert, position + 1, row);
            }
        } catch (RowException misfit) {
            throw misfit.at(rowsBefore + pendingRows);
        }
        insert.addBatch();
        pendingBytes += chunk.byteSize(row, row + 1) + (long) parameters.length * BYTES_PER_VALUE;
        if (++pendingRows == MOST_ROWS || pendingBytes >= batchBytes) {
            flush();
        }
    }

    private void flush() throws SQLException {
        insert.executeBatch();
        rowsBefore += pendingRows;
        pendingRows = 0;
        pendingBytes = 0;
    }

    @Override
    public void commit() {
        try {
            flush();
            table.commit();
        } catch (SQLException failure) {
            throw unwritable(failure);
        }
    }

    private ResourceException unwritable(SQLException failure) {
        String rows = pendingRows == 1
                ? "row " + (rowsBefore + 1)
                : "rows " + (rowsBefore + 1) + " to " + (rowsBefore + pendingRows);
        return table.database.failure(pendingRows == 0 ? "write to" : "write " + rows + " to", failure);
    }

    @Override
    public void close() {
        table.close();
    }
}
