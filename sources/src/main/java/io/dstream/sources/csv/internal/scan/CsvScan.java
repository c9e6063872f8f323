package io.dstream.sources.csv.internal.scan;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.DstreamException;
import io.dstream.Request;
import io.dstream.Source;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.sources.csv.internal.block.BlockStream;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.block.CsvFile;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A scan of CSV files. */
final class CsvScan extends BaseDstream {
    final Request request;

    private final CsvRun source;
    private final BlockStream<CsvBlockParser> blocks;
    private final CsvNotices notices;
    private final ValueNotices valueNotices;
    private final BadRowLog badRows;
    private final int maxRows;

    private BlockStream<CsvBlockParser>.@Nullable Slot slot;
    private @Nullable Chunk chunk;
    private int position;
    private boolean started;
    private @Nullable ReadAheadBuffer ahead;

    /** What ended the reading, which is thrown again after any rows ahead. */
    private @Nullable RuntimeException failure;

    CsvScan(CsvRun source, Request request) {
        super(request.rowWork() == null ? source.schema : request.rowWork().schema());
        this.source = source;
        this.request = request;
        CsvColumns columns = source.findings.columns;
        this.blocks = new BlockStream<>(
                columns, BlockStream.Purpose.SCAN, source.run, () -> new CsvBlockParser(source, request));
        this.notices = new CsvNotices(source.findings, request.columns(), source.run);
        this.valueNotices = new ValueNotices(source, request);
        this.badRows = new BadRowLog(columns, source.run);
        int chunkSize = columns.options.chunkSize;
        this.maxRows = chunkSize == Source.DEFAULT_CHUNK_SIZE ? Integer.MAX_VALUE : chunkSize;
        notices.reportFindings();
        valueNotices.reportFindings();
    }

    @Override
    protected @Nullable Chunk produce() {
        if (chunk == null || position == chunk.size()) {
            chunk = nextChunk();
            position = 0;
            if (chunk == null) {
                return null;
            }
        }
        int from = position;
        position += Math.min(maxRows, chunk.size() - from);
        return position - from == chunk.size() ? chunk : chunk.slice(from, position);
    }

    private @Nullable Chunk nextChunk() {
        if (!started) {
            source.beforeReading(request);
            started = true;
        }
        if (ahead != null) {
            Chunk kept = ahead.next();
            if (kept != null) {
                return kept;
            }
            dropRowsAhead();
            requireUnchangedFiles();
        }
        Chunk read = readBlock(/* keepsLatest= */ false);
        if (read == null) {
            endPass(true);
        }
        return read;
    }

    /** Reads on for as long as the rows can be kept. If that is to the end, it has checked all values, and spares a survey. */
    void readAhead() {
        if (ahead != null || failure != null || (slot == null && blocks.isAtEnd())) {
            return;
        }
        // Only one scan of a run may, or the buffers of many stacked files would add up.
        if (!equals(RunContext.of(source.run).stateOf(ReadAheadBuffer.class, CsvScan.class, () -> this))) {
            return;
        }
        ReadAheadBuffer kept = new ReadAheadBuffer(schema(), MemoryBudget.of(source.run));
        ahead = kept;
        try {
            // Later steps may still be using the chunk at hand.
            Chunk read = readBlock(/* keepsLatest= */ true);
            while (read != null && kept.add(read, blocks.shareRead())) {
                read = readBlock(/* keepsLatest= */ false);
            }
        } catch (DstreamException thrownInItsTurn) {
            // The survey tells whether it came of a wrong guess.
        }
    }

    private @Nullable Chunk readBlock(boolean keepsLatest) {
        if (failure != null) {
            throw failure;
        }
        try {
            if (slot != null) {
                throwWhatFollowedItsRows(slot);
                if (keepsLatest) {
                    slot.renew();
                }
            }
            slot = blocks.next();
        } catch (RuntimeException thrown) {
            failure = thrown;
            throw thrown;
        }
        if (slot == null) {
            source.afterWholePass(request);
            return null;
        }
        notices.observe(slot.block);
        badRows.add(slot.block, slot.job.badText);
        Chunk read = slot.job.deliver(slot.block);
        valueNotices.observe(slot.block, slot.job.readers, read);
        return read;
    }

    private void throwWhatFollowedItsRows(BlockStream<CsvBlockParser>.Slot done) {
        done.job.finish();
        CsvBlock.Fault fault = done.block.fault();
        if (fault != null) {
            badRows.discard();
            if (fault.cause() != CsvBlock.Cause.WRONG_GUESS) {
                source.failedWhateverTheTypes();
            }
            throw fault.toException(done.block);
        }
    }

    private void endPass(boolean sawAllRows) {
        valueNotices.reportRows();
        notices.reportRows();
        badRows.report(sawAllRows);
    }

    @Override
    protected void rewind() {
        blocks.rewind();
        slot = null;
        chunk = null;
        failure = null;
        dropRowsAhead();
        badRows.discard();
        if (request.rowWork() != null) {
            request.rowWork().rewind();
        }
        requireUnchangedFiles();
    }

    private void dropRowsAhead() {
        if (ahead != null) {
            ahead.release();
            ahead = null;
        }
    }

    private void requireUnchangedFiles() {
        for (CsvFile file : source.findings.columns.files) {
            try {
                BlockStream.requireUnchanged(file);
            } catch (IOException unreadable) {
                throw InputSnapshot.unreadable(file.input(), unreadable);
            }
        }
    }

    @Override
    protected void release() {
        source.forget(this);
        dropRowsAhead();
        boolean sawAllRows = blocks.isAtEnd();
        blocks.close();
        endPass(sawAllRows);
    }
}
