package io.dstream.sources.parquet.internal.scan;

import io.dstream.Chunk;
import io.dstream.DstreamException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.ValueRange;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.pipeline.MorselSource;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.metadata.SchemaNode;
import io.dstream.sources.parquet.internal.page.ScanMemory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one file into chunks. Each leaf is decoded by tasks of its own, a piece at a time, and a chunk ends where the first
 * of the pieces does. So leaves are decoded in parallel, and none holds more than a few pieces of a row group.
 */
final class ParquetFileScan implements MorselSource {
    private static final int MAX_ROWS = 1 << 13;

    private final ParquetInput file;
    private final ScanMemory memory;
    private final Map<Integer, SchemaNode> columns = new HashMap<>();
    private final Schema schema;
    private final Request request;
    private final ParquetScan whole;
    private final List<LeafPrefetcher> feeds = new ArrayList<>();
    private final long rows;
    private long rowsCut;
    private long chunksCut;
    private long chunksReleased;

    ParquetFileScan(ParquetInput file, ParquetFooter footer, Request request, ParquetScan whole) {
        this.whole = whole;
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

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int lanes() {
        return MemoryBudget.of(request.run()).ringSlots();
    }

    /** The pieces that would be filled next may still be shown by chunks under way. */
    @Override
    public boolean isFull() {
        boolean canOffer = true;
        for (LeafPrefetcher feed : feeds) {
            canOffer &= feed.canOffer(chunksReleased);
        }
        return !canOffer;
    }

    @Override
    public Reader newReader() {
        return new CutReader();
    }

    private LeafSlices cut() {
        for (int leaf = 0; chunksCut == 0 && leaf < feeds.size(); leaf++) {
            feeds.get(leaf).decodeAhead();
        }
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
    private long bytesDone() {
        long size = file.footerStart() + file.footerLength() + Long.BYTES;
        return rowsCut == rows ? size : (long) ((double) size * (double) rowsCut / (double) rows);
    }

    /** A reset opens the file anew. */
    @Override
    public void rewind() {
        throw new IllegalStateException("The scan of one file serves one pass.");
    }

    @Override
    public void close() {
        for (LeafPrefetcher feed : feeds) {
            feed.close();
        }
        memory.close();
        file.close();
    }

    private final class CutReader implements Reader {
        private final ChunkAssembler assembler = new ChunkAssembler(schema);
        private @Nullable LeafSlices slices;

        @Override
        public boolean claim() {
            try {
                slices = rowsCut < rows ? cut() : null;
            } catch (DstreamException failure) {
                whole.requireUnchanged();
                throw failure;
            }
            whole.report(bytesDone());
            return slices != null;
        }

        @Override
        public Chunk output() {
            return assembler.assemble(Objects.requireNonNull(slices));
        }

        @Override
        public void finish() {
            chunksReleased++;
        }
    }
}
