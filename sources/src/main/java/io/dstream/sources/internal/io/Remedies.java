package io.dstream.sources.internal.io;

import io.dstream.Remedy;

/** The options of the text formats that errors and notices point to. */
public final class Remedies {
    public static final Remedy TYPE = Remedy.of("type");
    public static final Remedy DATE_FORMAT = Remedy.of("date-format");
    public static final Remedy NULL = Remedy.of("null", "nullText()");
    public static final Remedy DECIMAL = Remedy.of("decimal");
    public static final Remedy DELIMITER = Remedy.of("delimiter");
    public static final Remedy ESCAPE = Remedy.of("escape");
    public static final Remedy NO_QUOTES = new Remedy("quote", "--quote none", "noQuotes()");
    public static final Remedy ENCODING = Remedy.of("encoding");
    public static final Remedy HEADER = Remedy.of("header");
    public static final Remedy NO_HEADER = Remedy.of("no-header");
    public static final Remedy ROW_NAMES = Remedy.of("row-names");
    public static final Remedy SKIP = Remedy.of("skip");
    public static final Remedy SKIP_FOOTER = Remedy.of("skip-footer");
    public static final Remedy KEEP_ALL_ROWS = Remedy.of("keep-all-rows");
    public static final Remedy BAD_ROWS = Remedy.of("bad-rows");

    private Remedies() {}
}
