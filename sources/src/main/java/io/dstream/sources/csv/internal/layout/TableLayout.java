package io.dstream.sources.csv.internal.layout;

/**
 * One way to read a sample as a table.
 *
 * @param top the place among the sample's lines of the header, or else of the first row; those above are a preamble
 * @param head what that line is
 * @param unitLines how many lines of units, or of further names, follow the header
 * @param isRagged whether some rows have the wrong number of fields
 * @param cost how badly it explains the lines
 */
public record TableLayout(LayoutSample sample, int top, Head head, int unitLines, boolean isRagged, double cost) {
    /** What the top line of a table is. */
    public enum Head {
        /** A header that no row could be mistaken for. */
        PROVEN_NAMES,
        /** A header over text, of which nothing says that it is a row. */
        NAMES,
        /** A header that might be a row. */
        DOUBTFUL_NAMES,
        /** A header with no name for the first field of the rows, in quotes as R writes it, or because the user said so. */
        OVER_ROW_NAMES,
        /** The same, with less to show it. */
        OVER_BARE_ROW_NAMES,
        /** A header in which a name spans several columns, which the next line tells apart. */
        SPANNING_NAMES,
        ROW
    }

    /** Tells whether the top line is a header. */
    public boolean hasHeader() {
        return head != Head.ROW;
    }

    /** Tells whether the rows have a first field that the header does not name. */
    public boolean hasRowNames() {
        return head == Head.OVER_ROW_NAMES || head == Head.OVER_BARE_ROW_NAMES;
    }

    /** Returns the number of fields in a row. */
    public int width() {
        return sample.lines().get(top).fields() + (hasRowNames() ? 1 : 0);
    }
}
