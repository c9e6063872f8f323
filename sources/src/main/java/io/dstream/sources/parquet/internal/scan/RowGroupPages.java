package io.dstream.sources.parquet.internal.scan;

import io.dstream.ValueRange;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.page.HeldDataPage;
import io.dstream.sources.parquet.internal.page.HeldPage;
import io.dstream.sources.parquet.internal.page.LeafPages;
import io.dstream.sources.parquet.internal.page.ScanMemory;
import io.dstream.sources.parquet.internal.thrift.ColumnChunk;
import io.dstream.sources.parquet.internal.thrift.PageIndex;
import io.dstream.sources.parquet.internal.thrift.RowGroup;
import io.dstream.sources.parquet.internal.thrift.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The pages of the columns in use in one row group. It falls into stretches of rows within which no held page ends. */
final class RowGroupPages {
    /** A column whose pages would make the stretches shorter than both of these is read as a stream. */
    private static final int FEWEST_ROWS = 1 << 10;

    private static final int FEWEST_BYTES = 1 << 17;
    private static final int STRETCHES_OF_ANY_GROUP = 8;

    final OpenFile file;

    /** Its place among the row groups that are read of the file. */
    final int index;

    /** The rows of the scan before it. */
    final long rowsBefore;

    final long rows;

    private final RowGroup group;
    private final @Nullable LeafPages[] columns;

    /** Where each stretch starts, and then where the last ends. */
    private final long[] bounds;

    private final BitSet ruledOut = new BitSet();

    RowGroupPages(OpenFile file, int index, long rowsBefore, Map<Integer, ValueRange> ranges, ScanMemory memory) {
        this.file = file;
        this.index = index;
        this.rowsBefore = rowsBefore;
        this.group = file.groups.get(index);
        this.rows = group.rows();
        this.columns = new LeafPages[file.positions.length];
        NavigableSet<Long> starts = new TreeSet<>(List.of(0L, rows));
        long most = STRETCHES_OF_ANY_GROUP + Math.max(rows / FEWEST_ROWS, bytesInUse() / FEWEST_BYTES);
        for (int column = 0; column < columns.length; column++) {
            LeafPages pages = file.streamed.get(column)
                    ? null
                    : LeafPages.find(file.input, file.leaf(column), chunk(column), most, memory);
            if (pages != null && addStarts(pages, starts, most)) {
                columns[column] = pages;
            } else {
                file.streamed.set(column);
            }
        }
        bounds = new long[starts.size()];
        int count = 0;
        for (long start : starts) {
            bounds[count++] = start;
        }
        // A stream cannot pass over rows.
        for (int column = 0; column < columns.length && file.streamed.isEmpty(); column++) {
            ruleOut(column, ranges.get(file.positions[column]));
        }
    }

    private ColumnChunk chunk(int column) {
        return group.columns().get(file.leaf(column).index());
    }

    private long bytesInUse() {
        long bytes = 0;
        for (int column = 0; column < columns.length; column++) {
            bytes += chunk(column).plainBytes;
        }
        return bytes;
    }

    private static boolean addStarts(LeafPages pages, NavigableSet<Long> starts, long most) {
        int added = 0;
        for (HeldPage page : pages.pages()) {
            added += starts.contains(page.firstRow) ? 0 : 1;
        }
        if (starts.size() + added > most) {
            return false;
        }
        for (HeldPage page : pages.pages()) {
            starts.add(page.firstRow);
        }
        return true;
    }

    private void ruleOut(int column, @Nullable ValueRange wanted) {
        LeafPages held = columns[column];
        if (wanted != null && held != null && held.pages().size() > 1) {
            Leaf leaf = file.leaf(column);
            StatisticsPruner pruner = new StatisticsPruner(file.footer, leaf);
            List<Statistics> index =
                    PageIndex.read(file.input, chunk(column), held.pages().size());
            for (int place = 0; place < index.size(); place++) {
                HeldPage page = held.pages().get(place);
                if (!pruner.mayHave(index.get(place), page.endRow - page.firstRow, wanted)) {
                    ruledOut.set(stretchAt(page.firstRow), stretchAt(page.endRow));
                }
            }
        }
    }

    private int stretchAt(long row) {
        int found = Arrays.binarySearch(bounds, row);
        return found < 0 ? -found - 2 : found;
    }

    int columnCount() {
        return columns.length;
    }

    /** Returns the pages of a column in use, or null if it is read as a stream. */
    @Nullable
    LeafPages held(int column) {
        return columns[column];
    }

    /** Returns the first row from one on that no page index rules out, or the number of rows. */
    long nextToRead(long row) {
        return Math.max(row, bounds[ruledOut.nextClearBit(stretchAt(row))]);
    }

    long endOfStretch(long row) {
        return bounds[stretchAt(row) + 1];
    }

    /** Returns the page that has a row, for each column in use that is held. */
    List<@Nullable HeldDataPage> pagesAt(long row) {
        List<@Nullable HeldDataPage> pages = new ArrayList<>(columns.length);
        for (LeafPages held : columns) {
            pages.add(held == null ? null : held.pageAt(row));
        }
        return pages;
    }
}
