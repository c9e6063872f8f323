package io.dstream.sources.jdbc;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.Inference;
import io.dstream.internal.exec.InputFiles;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.text.Messages;
import io.dstream.sources.ChunkedSource;
import io.dstream.sources.internal.io.HeaderNames;
import io.dstream.sources.jdbc.internal.Passwords;
import io.dstream.sources.jdbc.internal.QueryDescription;
import io.dstream.sources.jdbc.internal.QueryScan;
import io.dstream.sources.jdbc.internal.ReadOnlySession;
import io.dstream.sources.jdbc.internal.SqlColumn;
import io.dstream.sources.jdbc.internal.SqlQuery;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of an SQL query, fetched a chunk at a time. It is immutable.
 *
 * <p>Each scan runs the query once, on a connection of its own, in a read-only transaction. If it may be reset, it keeps the rows,
 * spilling them if need be, so a reset replays them whatever has happened in the database.
 */
public final class Jdbc extends ChunkedSource<Jdbc> {
    private final SqlQuery query;

    private Jdbc(SqlQuery query) {
        this.query = query;
    }

    /** Reads the result of one statement that only reads, such as a select. Any other fails when it is planned. */
    public static Jdbc query(Database database, String sql) {
        return new Jdbc(new SqlQuery(database, sql, List.of()));
    }

    /**
     * Reads a query with a value for each {@code ?} in it. Values are bound, never written into the text, and may be null, a time
     * of {@code java.time}, or whatever the driver's {@code setObject} takes.
     */
    public static Jdbc query(Database database, String sql, @Nullable Object... parameters) {
        return new Jdbc(new SqlQuery(database, sql, Arrays.asList(parameters.clone())));
    }

    @Override
    public Schema schema() {
        return describe().schema();
    }

    private QueryDescription describe() {
        query.database().file().ifPresent(Jdbc::noteInput);
        try (ReadOnlySession session = new ReadOnlySession(query)) {
            List<SqlColumn> columns = session.describe();
            return new QueryDescription(query, columns, schemaOf(columns));
        }
    }

    /** So no output of the job replaces the file, and one that is missing is not created by opening it. */
    private static void noteInput(Path file) {
        try {
            InputFiles.noteDatabase(file);
        } catch (IOException failure) {
            throw ResourceException.unreadable(file, failure);
        }
    }

    /** SQL allows a name twice, as in a join's {@code select *}, and the second gets a number as it does in CSV. */
    private static Schema schemaOf(List<SqlColumn> columns) {
        if (columns.isEmpty()) {
            throw new PlanException("The query gives no columns. It must be one statement, such as a select.");
        }
        List<String> names =
                HeaderNames.unique(columns.stream().map(SqlColumn::name).toList());
        List<Field> fields = new ArrayList<>();
        for (SqlColumn column : columns) {
            String name = names.get(fields.size());
            String remark = column.remark().isEmpty() ? "" : Messages.quote(name) + " " + column.remark();
            fields.add(Inference.remarking(remark)
                    .untyped(column.sqlType().equals(SqlColumn.ONLY_NULLS))
                    .field(name, column.type()));
        }
        return Schema.of(fields);
    }

    @Override
    public Schema draftSchema(Run run) {
        return described(run).schema();
    }

    private QueryDescription described(Run run) {
        return RunContext.of(run).stateOf(this, QueryDescription.class, this::describe);
    }

    @Override
    public Dstream scan(Request request) {
        return new QueryScan(described(request.run()), request);
    }

    @Override
    public String inputName() {
        return query.database() + " --query " + Messages.quote(Passwords.hide(query.sql()));
    }
}
