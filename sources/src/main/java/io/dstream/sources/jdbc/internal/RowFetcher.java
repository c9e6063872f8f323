package io.dstream.sources.jdbc.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.RowException;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of a running query into chunks, each of which ends with the row that fills its share of memory. */
final class RowFetcher implements AutoCloseable {
    private static final int MOST_ROWS = 1 << 14;
    /** Chunks start small, so that a few rows of a slow query come at once. */
    private static final int GROWTH = 4;
    /** Buffers double as they grow, and the driver holds a row in several forms. */
    private static final int BYTES_PER_CHUNK_BYTE = 8;

    private final QueryDescription planned;
    private final MemoryBudget budget;
    /** The positions of the columns that the run reads. */
    private final int[] positions;

    private final SqlValueAppender[] values;
    private final ReadOnlySession session;
    private final QueryRows rows;
    private int chunkRows = 1;
    private long rowsRead;
    private boolean ended;

    RowFetcher(QueryDescription planned, Request request) {
        this.planned = planned;
        this.budget = MemoryBudget.of(request.run());
        this.positions = request.columns().stream().toArray();
        this.values = new SqlValueAppender[positions.length];
        renewBuffers();
        request.columns().stream()
                .mapToObj(position -> planned.schema().field(position).remark())
                .filter(remark -> !remark.isEmpty())
                .forEach(request.run()::notice);
        this.session = new ReadOnlySession(planned.query());
        try {
            this.rows = session.execute(planned.columns());
        } catch (RuntimeException failure) {
            session.close();
            throw failure;
        }
    }

    private void renewBuffers() {
        for (int index = 0; index < positions.length; index++) {
            SqlColumn column = planned.columns().get(positions[index]);
            values[index] = new SqlValueAppender(column.type(), column.sqlType());
        }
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
            throw planned.query().database().failure("read from", failure);
        } catch (OutOfMemoryError failure) {
            // A driver allocates a row before anyone can ask for its size.
            throw rowTooLarge();
        }
    }

    private Chunk fetch() throws SQLException {
        long chunkBytes = budget.workspace() / BYTES_PER_CHUNK_BYTE;
        clearBuffers(chunkBytes);
        int count = 0;
        for (long bytes = 0; count < chunkRows && bytes < chunkBytes; count++) {
            if (!rows.next()) {
                ended = true;
                session.close();
                break;
            }
            long before = bytes;
            bytes = readRow();
            if (bytes - before > budget.record()) {
                throw rowTooLarge();
            }
            rowsRead++;
        }
        chunkRows = Math.min(GROWTH * chunkRows, MOST_ROWS);
        Column[] columns = new Column[planned.schema().size()];
        for (int index = 0; index < positions.length; index++) {
            columns[positions[index]] = values[index].column();
        }
        return Chunk.of(planned.schema(), count, columns, null);
    }

    /** Buffers keep their size, so if each column were large in its turn, together they would outgrow their share. */
    private void clearBuffers(long chunkBytes) {
        long capacity = 0;
        for (SqlValueAppender column : values) {
            column.clear();
            capacity += column.mostBytes();
        }
        if (capacity > 2 * chunkBytes) {
            renewBuffers();
        }
    }

    /** Returns the size of the chunk so far. */
    private long readRow() throws SQLException {
        long bytes = 0;
        for (int index = 0; index < positions.length; index++) {
            if (!rows.read(positions[index], values[index])) {
                Field field = planned.schema().field(positions[index]);
                throw new RowException(
                        rowsRead,
                        Diagnostic.of("column " + Messages.quote(field.name()) + ": "
                                        + Messages.quote(rows.text(positions[index])) + " is not "
                                        + field.type().withArticle()
                                        + ". Cast the column in the query, for example to text.")
                                .inColumn(field.name())
                                .about(rows.text(positions[index])));
            }
            bytes += values[index].bytes();
        }
        return bytes;
    }

    private RuntimeException rowTooLarge() {
        return budget.exceeded(
                "Row " + (rowsRead + 1) + " of the query", budget.record(), "Leave its large values out of the query");
    }

    @Override
    public void close() {
        if (!ended) {
            ended = true;
            session.abandon();
        }
    }
}
