package io.dstream.sources.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.List;

/** The rows of a JDBC result, whose values a dialect takes. */
class ResultRows implements Rows {
    private final ResultSet result;
    private final List<SqlColumn> columns;
    private final Dialect dialect;

    ResultRows(ResultSet result, List<SqlColumn> columns, Dialect dialect) {
        this.result = result;
        this.columns = columns;
        this.dialect = dialect;
    }

    @Override
    public boolean next() throws SQLException {
        return result.next();
    }

    @Override
    public boolean read(int position, ValueAppender values) {
        try {
            return values.append(dialect.value(result, position + 1, columns.get(position)));
        } catch (SQLException | DateTimeException unconvertible) {
            return false;
        }
    }

    @Override
    public String text(int position) {
        try {
            return String.valueOf(result.getString(position + 1));
        } catch (SQLException unspellable) {
            return String.valueOf(unspellable.getMessage());
        }
    }
}
