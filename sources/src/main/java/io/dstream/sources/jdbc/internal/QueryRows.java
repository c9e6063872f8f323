package io.dstream.sources.jdbc.internal;

import java.sql.SQLException;

/** The rows of a running query, one at a time. Closing its connection frees it. */
interface QueryRows {
    boolean next() throws SQLException;

    /** Appends a value of the current row, and tells whether the type of its column holds it exactly. */
    boolean read(int position, SqlValueAppender values) throws SQLException;

    /** Returns a value of the current row as the database spells it, for a message. */
    String text(int position) throws SQLException;
}
