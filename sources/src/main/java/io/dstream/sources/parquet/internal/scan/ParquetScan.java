package io.dstream.sources.parquet.internal.scan;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.DstreamException;
import io.dstream.Request;
import io.dstream.RowWork;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A scan of Parquet files, one after another. Workers assemble each chunk from pieces of leaves, and do the row work. */
final class ParquetScan extends BaseDstream {
    private final ParquetFiles files;
    private final Request request;
    private final @Nullable RowWork rowWork;
    private final long totalBytes;

    /** Its slots serve one file after another for as long as those need no row work of their own. */
    private WorkerRing<Slot> ring;

    private Request ofRing;
    private @Nullable ParquetFileScan file;
    private int fileIndex;
    private long bytesBefore;
    private long delivered;

    /** A failure to read waits until the chunks before it are delivered. */
    private @Nullable DstreamException failure;

    private RowWork.@Nullable Lane unfinished;

    ParquetScan(ParquetFiles files, Request request) {
        super(files.union().schemaAfter(request));
        this.files = files;
        this.request = request;
        this.rowWork = request.rowWork();
        this.ofRing = request;
        this.ring = newRing(files.union().schema(), request);
        long bytes = 0;
        for (int index = 0; index < files.count(); index++) {
            bytes += files.size(index);
        }
        totalBytes = bytes;
    }

    private static WorkerRing<Slot> newRing(Schema columns, Request request) {
        return new WorkerRing<>(
                Workers.of(request.run()),
                MemoryBudget.of(request.run()).ringSlots(),
                () -> new Slot(columns, request.rowWork()));
    }

    @Override
    protected @Nullable Chunk produce() {
        if (unfinished != null) {
            unfinished.finish();
            unfinished = null;
        }
        for (; fileIndex < files.count(); fileIndex++) {
            if (file == null) {
                file = ParquetFileScan.open(files, fileIndex, request);
                delivered = 0;
                if (!file.request.equals(ofRing)) {
                    ofRing = file.request;
                    ring = newRing(file.schema, ofRing);
                }
            }
            submitChunks(file);
            long done = bytesBefore + file.bytesDone();
            request.run().settings().monitor().progress("reading", Math.min(done, totalBytes), totalBytes);
            if (!ring.isEmpty()) {
                Slot slot = ring.take();
                delivered++;
                unfinished = slot.lane;
                return slot.result;
            }
            closeFile();
            // A file that was written to in place explains any failure, and spoils rows that had none.
            files.reopen(fileIndex).close();
            if (failure != null) {
                throw failure;
            }
            bytesBefore = done;
        }
        return null;
    }

    private void submitChunks(ParquetFileScan from) {
        try {
            while (failure == null && !ring.isFull() && from.canCut(delivered)) {
                ring.vacant().cut = from.cut();
                ring.submit();
            }
        } catch (DstreamException thrown) {
            failure = thrown;
        }
    }

    @Override
    public long numObs() {
        return rowWork == null && request.ranges().isEmpty() ? files.rows() : super.numObs();
    }

    @Override
    protected void rewind() {
        closeFile();
        fileIndex = 0;
        bytesBefore = 0;
        failure = null;
        unfinished = null;
        if (rowWork != null) {
            rowWork.rewind();
        }
        for (int index = 0; index < files.count(); index++) {
            files.reopen(index).close();
        }
    }

    @Override
    protected void release() {
        closeFile();
    }

    private void closeFile() {
        ring.clear();
        if (file != null) {
            file.close();
            file = null;
        }
    }

    private static final class Slot implements Runnable {
        final RowWork.@Nullable Lane lane;
        private final ChunkAssembler assembler;

        @Nullable
        LeafSlices cut;

        @Nullable
        Chunk result;

        Slot(Schema columns, @Nullable RowWork rowWork) {
            lane = rowWork == null ? null : rowWork.newLane();
            assembler = new ChunkAssembler(columns);
        }

        @Override
        public void run() {
            Chunk rows = assembler.assemble(Objects.requireNonNull(cut));
            result = lane == null ? rows : lane.apply(rows);
        }
    }
}
