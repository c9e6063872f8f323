package io.dstream.sources.jdbc.internal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.List;

/** The rows of a JDBC result, whose values a dialect takes. */
class ResultSetRows implements QueryRows {
    private final ResultSet result;
    private final List<SqlColumn> columns;
    private final JdbcDialect dialect;

    ResultSetRows(ResultSet result, List<SqlColumn> columns, JdbcDialect dialect) {
        this.result = result;
        this.columns = columns;
        this.dialect = dialect;
    }

    @Override
    public boolean next() throws SQLException {
        return result.next();
    }

    @Override
    public boolean read(int position, SqlValueAppender values) {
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
