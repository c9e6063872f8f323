package io.dstream.sources.csv.internal.value;

/** The convention that all values of one column follow. */
public enum ColumnSpelling {
    /** Whatever needs no convention: text, bools, and dates that can be read in only one way. */
    PLAIN,
    POINT,
    COMMA,
    /** A decimal point, where nothing shows that a comma would mark thousands. */
    POINT_WITHOUT_GROUPS,
    /** A decimal comma, where nothing shows that a point would mark thousands. */
    COMMA_WITHOUT_GROUPS,
    DAY_FIRST,
    MONTH_FIRST,
    /** The user's pattern for dates. */
    PATTERN;

    public boolean hasDecimalComma() {
        return this == COMMA || this == COMMA_WITHOUT_GROUPS;
    }
}
