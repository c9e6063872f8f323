package io.dstream.sources.jdbc.internal;

import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.copy.CopyOut;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Parser;

/**
 * The rows of a query as PostgreSQL's COPY sends them, each a line of text with tabs. A cursor will not do: its driver
 * holds a whole fetch, whose rows must be counted out before their sizes are known.
 */
final class CopyRows implements QueryRows {
    private static final String ESCAPES = "bfnrtv";
    private static final String ESCAPED = "\b\f\n\r\t\013";

    private final CopyOut copy;
    private final int[] starts;
    /** Less than the start, for a null. */
    private final int[] ends;

    private byte[] line = {};

    CopyRows(QueryText query, int columns, Connection connection) throws SQLException {
        readDriver();
        BaseConnection server = connection.unwrap(BaseConnection.class);
        // As in any statement, JDBC's escapes are replaced, and two question marks stand for one.
        String sql = server.nativeSQL(
                Parser.replaceProcessing(query.inParentheses(), true, server.getStandardConformingStrings()));
        this.copy = server.getCopyAPI().copyOut("COPY " + sql + " TO STDOUT");
        this.starts = new int[columns];
        this.ends = new int[columns];
    }

    /** A modular application may have its driver on the class path, which a module does not read by itself. */
    static void readDriver() {
        CopyRows.class.getModule().addReads(CopyRows.class.getClassLoader().getUnnamedModule());
    }

    @Override
    public boolean next() throws SQLException {
        byte[] next = copy.readFromCopy();
        if (next == null) {
            return false;
        }
        line = next;
        int at = 0;
        for (int position = 0; position < starts.length; position++) {
            at = unescape(position, at) + 1;
        }
        return true;
    }

    /** Undoes the escapes of a field in place, and returns where its tab or line feed is. */
    private int unescape(int position, int start) {
        starts[position] = start;
        if (line[start] == '\\' && line[start + 1] == 'N') {
            ends[position] = -1;
            return start + 2;
        }
        int from = start;
        int to = start;
        while (line[from] != '\t' && line[from] != '\n') {
            byte next = line[from++];
            if (next == '\\') {
                next = line[from++];
                int escape = ESCAPES.indexOf(next);
                next = escape < 0 ? next : (byte) ESCAPED.charAt(escape);
            }
            line[to++] = next;
        }
        ends[position] = to;
        return from;
    }

    @Override
    public boolean read(int position, SqlValueAppender values) {
        return ends[position] < 0 ? values.append(null) : values.appendText(line, starts[position], ends[position]);
    }

    @Override
    public String text(int position) {
        return new String(line, starts[position], ends[position] - starts[position], StandardCharsets.UTF_8);
    }
}
