package io.dstream.sources.jdbc.internal;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The text of a query, known to be one statement of a kind that reads. A read-only transaction is not enough, since a
 * second statement could end it, and DuckDB runs all statements but the last as it prepares them.
 *
 * @param sql the statement, without a closing semicolon
 * @param isSelect whether it can stand in parentheses, as a part of another statement
 * @param parameters the values to bind to it
 */
record QueryText(String sql, boolean isSelect, List<@Nullable Object> parameters) {
    private static final Set<String> SELECTS = Set.of("select", "with", "values", "table", "from", "pivot", "unpivot");
    private static final Set<String> REPORTS =
            Set.of("show", "describe", "desc", "explain", "summarize", "pragma", "checksum", "call", "exec", "execute");

    private static final String EXPLAIN_OPTIONS = "(?i)[(),]|explain|analy[sz]e|format|text|json|html|graphviz|yaml";

    /** Takes a select that dstream itself has written, and that therefore needs no check. */
    static QueryText ofOwnSelect(String sql) {
        return new QueryText(sql, true, List.of());
    }

    static QueryText of(SqlQuery given, Connection connection) throws SQLException {
        DatabaseProduct product = DatabaseProduct.of(given.database());
        List<@Nullable Object> parameters = given.parameters();
        // An editor may have put a byte order mark before a query that was kept in a file.
        String sql = given.sql().replaceFirst("^\uFEFF", "");
        SqlLexer tokens = new SqlLexer(sql, product, sql.contains("\\") && escapesByBackslash(product, connection));
        String first = tokens.next();
        // DuckDB would run what it explains, even a COPY to a file, so that must read too.
        boolean isExplained = product == DatabaseProduct.DUCKDB && first.equalsIgnoreCase("explain");
        while (first.matches(isExplained ? EXPLAIN_OPTIONS : "[({]")) {
            first = tokens.next();
        }
        String verb = first.toLowerCase(Locale.ROOT);
        if (!SELECTS.contains(verb) && !REPORTS.contains(verb)) {
            throw new PlanException("A query is read-only, so it starts with a word such as select or with, not with "
                    + Messages.quote(first) + ". To change a database, use its own client.");
        }
        // A procedure may end the read-only transaction, and the drivers cannot stream its results reliably.
        if (product == DatabaseProduct.MYSQL && verb.equals("call")) {
            throw new PlanException("A procedure of MySQL or MariaDB cannot be read. Give its select as the query, or"
                    + " have it fill a table, with the database's own client, and query that.");
        }
        int end = -1;
        for (String token = tokens.next(); !token.isEmpty(); token = tokens.next()) {
            if (token.equals(";")) {
                end = end < 0 ? tokens.start() : end;
            } else if (end >= 0) {
                throw new PlanException("A query is one statement, and read-only, but another starts with "
                        + Messages.quote(token) + " at character " + (tokens.start() + 1) + ". Nothing was run.");
            } else if (product == DatabaseProduct.POSTGRESQL && token.equals("$") && !parameters.isEmpty()) {
                throw new PlanException("The query has a numbered parameter at character " + (tokens.start() + 1)
                        + ", which JDBC does not bind. Write ? in its place.");
            } else if (parameters.isEmpty() && startsParameter(token, product)) {
                throw new PlanException("The query has a parameter at character " + (tokens.start() + 1)
                        + ", but is given no values. Write the value in its place.");
            }
        }
        return new QueryText(end < 0 ? sql : sql.substring(0, end), !isExplained && SELECTS.contains(verb), parameters);
    }

    /** Other databases refuse one clearly, but SQLite takes it for null, and the driver of PostgreSQL breaks. */
    private static boolean startsParameter(String token, DatabaseProduct product) {
        return product == DatabaseProduct.SQLITE
                ? token.matches("[?$:@]")
                : product == DatabaseProduct.POSTGRESQL && token.equals("$");
    }

    /** It depends on a setting of the server. */
    private static boolean escapesByBackslash(DatabaseProduct product, Connection connection) throws SQLException {
        if (product != DatabaseProduct.POSTGRESQL && product != DatabaseProduct.MYSQL) {
            return false;
        }
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT length('\\\\')")) {
            return result.next() && result.getInt(1) == 1;
        }
    }

    /** Returns it in parentheses, which a comment at its end cannot swallow. */
    String inParentheses() {
        return "(" + sql + "\n)";
    }
}
