package io.dstream.sources.parquet.internal.scan;

import io.dstream.sources.parquet.internal.page.HeldDataPage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a morsel, which lie in one row group.
 *
 * @param firstRow counted from the start of the row group
 * @param pages for each column in use, the page that has all these rows, or null if the column is read as a stream
 * @param streamed the rows of the leaves of those other columns
 */
record RowRange(RowGroupPages group, long firstRow, int rows, List<@Nullable HeldDataPage> pages, LeafSlices streamed) {
    /** Returns the rows of the scan up to its end. */
    long end() {
        return group.rowsBefore + firstRow + rows;
    }

    /** Returns the share of its file that lies before its end, taking the row groups to be of one size. */
    double shareOfFile() {
        return (group.index + (double) (firstRow + rows) / (double) group.rows) / group.file.groups.size();
    }
}
