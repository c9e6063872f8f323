package io.dstream.sources.parquet.internal.scan;

import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.page.PageReader;
import io.dstream.sources.parquet.internal.page.ScanMemory;
import io.dstream.sources.parquet.internal.thrift.RowGroup;
import java.util.Iterator;
import java.util.List;

/** Reads one leaf through a list of row groups, a piece at a time. No piece spans two groups. */
final class LeafReader implements AutoCloseable {
    private static final int MAX_ROWS = 1 << 17;

    private final ParquetInput file;
    private final Leaf leaf;
    private final Iterator<RowGroup> groups;
    private final ScanMemory memory;
    private final PageReader pages;
    private final LeafBatchFiller entries;
    private long groupRows;

    LeafReader(ParquetInput file, Leaf leaf, List<RowGroup> groups, ScanMemory memory) {
        this.file = file;
        this.leaf = leaf;
        this.groups = groups.iterator();
        this.memory = memory;
        pages = new PageReader(file, leaf, memory);
        entries = new LeafBatchFiller(leaf, pages, memory);
    }

    boolean hasRows() {
        return entries.rowsStarted() < groupRows || groups.hasNext();
    }

    /** Replaces the rows of a piece by one or more of the next. */
    void fill(LeafBatch piece) {
        try {
            piece.clear(memory);
            if (entries.rowsStarted() == groupRows) {
                RowGroup group = groups.next();
                groupRows = group.rows();
                pages.start(group.columns().get(leaf.index()));
                entries.start();
            }
            piece.finish(readRows(piece));
        } catch (ParquetDecodingException fault) {
            throw file.explain(fault, leaf.place());
        }
    }

    /** A full piece goes on to a round row number, so that those of all leaves end together and chunks stay large. */
    private int readRows(LeafBatch piece) {
        long first = entries.rowsStarted();
        long goal = Math.min(groupRows, roundUp(first + 1, MAX_ROWS));
        while (entries.moveSome(piece, goal)) {
            long row = entries.rowsStarted();
            long bytes = piece.bytes();
            if (bytes > 2 * memory.pieceBytes + memory.rowBytes) {
                throw ParquetDecodingException.tooLarge("a list", bytes);
            } else if (bytes >= 2 * memory.pieceBytes) {
                goal = row;
            } else if (bytes >= memory.pieceBytes) {
                goal = Math.min(goal, roundUp(row, Math.max(Long.highestOneBit(row - first) / 2, 1)));
            }
        }
        long row = entries.rowsStarted();
        ParquetDecodingException.damageUnless(
                entries.remain() == (row < groupRows), "a row group has more or fewer rows than one of its columns");
        return (int) (row - first);
    }

    private static long roundUp(long number, long powerOfTwo) {
        return (number + powerOfTwo - 1) & -powerOfTwo;
    }

    @Override
    public void close() {
        pages.close();
    }
}
