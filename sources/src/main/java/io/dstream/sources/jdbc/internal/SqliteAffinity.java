package io.dstream.sources.jdbc.internal;

import java.util.Locale;

/** What SQLite turns a value into as it stores it in a column, if it can. */
public enum SqliteAffinity {
    /** An integer, or else a float. */
    INTEGER,
    TEXT,
    /** Nothing: the value stays as it is. */
    BLOB,
    REAL,
    /** As for {@link #INTEGER}, but under any other name, such as that of a date. */
    NUMERIC;

    /** Returns the affinity of a declared type, which SQLite decides by parts of its name. */
    public static SqliteAffinity of(String declared) {
        String name = declared.toUpperCase(Locale.ROOT);
        if (name.contains("INT")) {
            return INTEGER;
        } else if (name.matches("(?s).*(CHAR|CLOB|TEXT).*")) {
            return TEXT;
        } else if (name.isEmpty() || name.contains("BLOB")) {
            return BLOB;
        }
        return name.matches("(?s).*(REAL|FLOA|DOUB).*") ? REAL : NUMERIC;
    }
}
