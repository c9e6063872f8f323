package io.dstream.transforms.internal.operator.parallel;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.internal.PackageAccess;
import io.dstream.internal.codec.RowStore;
import io.dstream.internal.exec.Failures;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.record.RecordWriter;
import io.dstream.internal.spill.TempFile;
import java.util.BitSet;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Some whole segments, and then what the function made of them. The caller's thread fills and empties it, and any computes it. */
final class SegmentBatch<R extends Record> implements Consumer<R> {
    /** A buffer grows by half, and is copied as it does. */
    private static final int ROOM_PER_BYTE = 2;

    private final PackageAccess access = PackageAccess.get();
    private final MapSegmentsStage<R> stage;
    private final RunContext run;
    private final long mostResultBytes;

    private final ChunkBuffer input;
    private final Chunk view;
    private long bytes;
    private long mostBytesSoFar;
    private long lastSegment;
    private boolean isLastSegmentWhole = true;
    private long rowsBefore;
    private Thread caller = Thread.currentThread();

    private final RecordWriter<R> records;
    private final ChunkBuffer keys;

    /** For each result, the first row of its segment. */
    private final Selection origins = new Selection();

    private int segmentStart;
    private long resultBytes;

    /** The results that did not fit, which come before those in memory. */
    private @Nullable RowStore spilled;

    private long spilledRows;
    private @Nullable Dstream spilledResults;
    private @Nullable Throwable failure;

    SegmentBatch(Schema schema, MapSegmentsStage<R> stage, Request request, long mostResultBytes) {
        this.stage = stage;
        this.run = RunContext.of(request.run());
        this.mostResultBytes = mostResultBytes;
        this.input = new ChunkBuffer(schema);
        this.view = access.newView(schema);
        BitSet keyColumns = new BitSet();
        for (int key : stage.keys()) {
            keyColumns.set(key);
        }
        this.keys = new ChunkBuffer(schema, keyColumns);
        BitSet wanted =
                request.columns().get(stage.keys().length, stage.schema().size());
        this.records = new RecordWriter<>(stage.shape(), stage.components(), wanted, SegmentBatch::advice);
    }

    private static String advice(Type type) {
        return type.hasUnit() ? " Truncate it to microseconds." : type.isDecimal() ? " Round it first." : "";
    }

    int size() {
        return input.size();
    }

    long bytes() {
        return bytes;
    }

    /** Returns the memory that it keeps even when it is empty. */
    long heldBytes() {
        return roomFor(mostBytesSoFar);
    }

    /** Returns how much more memory it would keep after some more bytes of rows. */
    long growthFor(long more) {
        return Math.max(roomFor(bytes + more) - heldBytes(), 0);
    }

    private long roomFor(long inputBytes) {
        return inputBytes == 0 ? 0 : ROOM_PER_BYTE * inputBytes + mostResultBytes;
    }

    boolean endsInSegmentOf(Chunk rows, int row) {
        return rows.segments().raw(row) == lastSegment;
    }

    void append(Chunk rows, int from, int to, long byteSize) {
        input.append(rows, from, to);
        lastSegment = rows.segments().raw(to - 1);
        bytes += byteSize;
        mostBytesSoFar = Math.max(mostBytesSoFar, bytes);
    }

    /** Hears that the input failed, so that the last segment may lack rows. */
    void leaveOutLastSegment() {
        isLastSegmentWhole = false;
    }

    /** Hears that it is full, and how many rows came before its own. */
    void seal(long rowsBeforeBatch) {
        rowsBefore = rowsBeforeBatch;
        caller = Thread.currentThread();
    }

    /** Calls the function for each segment, up to the first failure. */
    void compute(AtomicBoolean isStopped) {
        Chunk rows = input.chunk();
        try {
            for (segmentStart = 0; segmentStart < rows.size() && failure == null && !isStopped.get(); ) {
                Failures.requireUninterrupted(caller);
                if (run.isCancelled()) {
                    run.checkpoint();
                }
                int end = rows.segmentEnd(segmentStart);
                if (end < rows.size() || isLastSegmentWhole) {
                    access.show(view, rows, segmentStart, end);
                    stage.function().apply(view, this);
                }
                segmentStart = end;
            }
        } catch (Throwable thrown) {
            failure = failure == null ? thrown : failure;
        }
    }

    @Override
    public void accept(R record) {
        // Even if the function catches it, since a part of the row may have been written.
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        try {
            if (resultBytes > mostResultBytes) {
                spill();
            }
            resultBytes += records.append(record, rowsBefore + segmentStart) + Long.BYTES * (stage.keys().length + 1L);
            origins.add(segmentStart);
        } catch (Throwable thrown) {
            failure = thrown;
            throw thrown;
        }
    }

    private void spill() {
        if (spilled == null) {
            spilled = new RowStore(
                    stage.schema(), new TempFile("spill", run.settings().tempDir()));
        }
        spilled.add(results());
        spilledRows += origins.size();
        dropResults();
    }

    private Chunk results() {
        Chunk ofSegments = keys.gather(input.chunk(), origins.array(), origins.size());
        Schema schema = stage.schema();
        Column[] columns = new Column[schema.size()];
        for (int key = 0; key < stage.keys().length; key++) {
            columns[key] = ofSegments.column(stage.keys()[key]);
        }
        records.show(origins.size(), columns, stage.keys().length);
        return Chunk.of(schema, origins.size(), columns, schema.isSegmented() ? ofSegments.segments() : null);
    }

    /** Returns its next results, valid until the next call. After the last it throws its failure, or returns null. */
    @Nullable
    Chunk nextResults() {
        if (spilledRows > 0) {
            if (spilledResults == null) {
                spilledResults = Objects.requireNonNull(spilled).scan(0, spilledRows);
            }
            if (spilledResults.next()) {
                return spilledResults.chunk();
            }
        }
        if (origins.size() > 0) {
            Chunk results = results();
            origins.clear();
            return results;
        }
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        return null;
    }

    private void dropResults() {
        records.clear();
        origins.clear();
        resultBytes = 0;
    }

    /** Empties it for other segments. */
    void clear() {
        input.clear();
        bytes = 0;
        dropResults();
        spilledResults = null;
        spilledRows = 0;
        if (spilled != null) {
            spilled.close();
            spilled = null;
        }
    }
}
