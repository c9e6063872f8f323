package io.dstream.sources.parquet.internal.scan;

import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.ValueRange;
import io.dstream.internal.exec.Workers;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.metadata.SchemaNode;
import io.dstream.sources.parquet.internal.page.ScanMemory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.RowGroup;

/**
 * Cuts one file into chunks. Each leaf is decoded by tasks of its own, a piece at a time, and a chunk ends where the first
 * of the pieces does. So leaves are decoded in parallel, and none holds more than a few pieces of a row group.
 */
final class ParquetFileScan implements AutoCloseable {
    private static final int MAX_ROWS = 1 << 13;

    private final ParquetInput file;
    private final ScanMemory memory;
    private final Map<Integer, SchemaNode> columns = new HashMap<>();
    /** The columns of this file. */
    final Schema schema;
    /** What is asked of them. */
    final Request request;

    private final List<LeafPrefetcher> feeds = new ArrayList<>();
    private final long rows;
    private long rowsCut;
    private long chunksCut;

    private ParquetFileScan(ParquetInput file, ParquetFooter footer, Request request) {
        this.file = file;
        this.schema = footer.schema();
        this.request = request;
        List<Leaf> leaves = new ArrayList<>();
        List<RowGroup> groups = footer.groups();
        for (int position = 0; position < schema.size(); position++) {
            SchemaNode column = footer.column(schema.field(position).name());
            if (request.columns().get(position)) {
                columns.put(position, column);
                leaves.addAll(column.leaves());
                column.leaves().stream()
                        .map(Leaf::remark)
                        .filter(remark -> !remark.isEmpty())
                        .forEach(request.run()::notice);
            }
            ValueRange range = request.ranges().get(position);
            if (range != null && column.children().isEmpty()) {
                groups = new RowGroupPruner(footer, column.leaves().get(0)).keep(groups, range);
            }
        }
        long kept = 0;
        for (RowGroup group : groups) {
            kept += group.num_rows;
        }
        rows = kept;
        ScanMemory.requireRoom(file, leaves, groups);
        memory = ScanMemory.of(request.run(), leaves.size());
        for (Leaf leaf : leaves) {
            feeds.add(new LeafPrefetcher(leaf, new LeafReader(file, leaf, groups, memory), Workers.of(request.run())));
        }
    }

    static ParquetFileScan open(ParquetFiles files, int index, Request request) {
        ParquetInput file = files.reopen(index);
        try {
            ParquetFooter footer = files.footer(index, file);
            ParquetFileScan scan = new ParquetFileScan(
                    file, footer, files.union().requestFor(files.path(index), footer.schema(), request));
            for (LeafPrefetcher feed : scan.feeds) {
                feed.decodeAhead();
            }
            return scan;
        } catch (RuntimeException failure) {
            file.close();
            throw failure;
        }
    }

    /** Tells whether there are more rows, and room for them once so many of the chunks are no longer in use. */
    boolean canCut(long chunksReleased) {
        boolean can = rowsCut < rows;
        for (LeafPrefetcher feed : feeds) {
            can &= feed.canOffer(chunksReleased);
        }
        return can;
    }

    LeafSlices cut() {
        int size = (int) Math.min(rows - rowsCut, MAX_ROWS);
        for (LeafPrefetcher feed : feeds) {
            size = Math.min(size, feed.offer(chunksCut));
        }
        Map<Integer, LeafBatch.Slice> slices = new HashMap<>();
        for (LeafPrefetcher feed : feeds) {
            slices.put(feed.leaf().index(), feed.take(size));
        }
        rowsCut += size;
        chunksCut++;
        return new LeafSlices(file, memory, columns, slices, size);
    }

    /** Returns the file's share of progress so far. */
    long bytesDone() {
        long size = file.footerStart() + file.footerLength() + Long.BYTES;
        return rowsCut == rows ? size : (long) ((double) size * (double) rowsCut / (double) rows);
    }

    @Override
    public void close() {
        for (LeafPrefetcher feed : feeds) {
            feed.close();
        }
        memory.close();
        file.close();
    }
}
