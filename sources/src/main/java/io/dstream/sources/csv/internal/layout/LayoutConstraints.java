package io.dstream.sources.csv.internal.layout;

/**
 * What the user has said of the layout, which rules candidates out.
 *
 * @param separator whether the separator is known
 * @param top whether the table is known to start on the first line
 * @param header whether there is a header
 * @param rowNames whether each row starts with a field that the header does not name
 * @param allRows whether every row below the header is data
 */
public record LayoutConstraints(boolean separator, boolean top, Header header, boolean rowNames, boolean allRows) {
    public enum Header {
        PRESENT,
        ABSENT,
        UNKNOWN
    }
}
