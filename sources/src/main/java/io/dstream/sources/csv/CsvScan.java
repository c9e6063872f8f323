package io.dstream.sources.csv;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Request;
import io.dstream.Source;
import io.dstream.sources.Inputs;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A scan of CSV files. */
final class CsvScan extends BaseDstream {
    private final CsvRun source;
    private final Request request;
    private final BlockStream<BlockParser> blocks;
    private final CsvNotices notices;
    private final BadRowLog badRows;
    private final int maxRows;

    private BlockStream<BlockParser>.@Nullable Slot slot;
    private @Nullable Chunk chunk;
    private int position;
    private boolean started;

    CsvScan(CsvRun source, Request request) {
        super(request.rowWork() == null ? source.schema : request.rowWork().schema());
        this.source = source;
        this.request = request;
        CsvColumns columns = source.findings.columns;
        this.blocks = new BlockStream<>(
                columns, BlockStream.Purpose.SCAN, source.run, () -> new BlockParser(source, request));
        this.notices = new CsvNotices(source.findings, request.columns(), source.run);
        this.badRows = new BadRowLog(columns, source.run);
        int chunkSize = columns.options.chunkSize;
        this.maxRows = chunkSize == Source.DEFAULT_CHUNK_SIZE ? Integer.MAX_VALUE : chunkSize;
        notices.reportFindings();
    }

    @Override
    protected @Nullable Chunk produce() {
        if (chunk == null || position == chunk.size()) {
            chunk = nextBlock();
            position = 0;
            if (chunk == null) {
                return null;
            }
        }
        int from = position;
        position += Math.min(maxRows, chunk.size() - from);
        return position - from == chunk.size() ? chunk : chunk.slice(from, position);
    }

    private @Nullable Chunk nextBlock() {
        if (!started) {
            source.beforeReading(request);
            started = true;
        }
        if (slot != null) {
            throwWhatFollowedItsRows(slot);
        }
        slot = blocks.next();
        if (slot == null) {
            source.afterWholePass(request);
            endPass(true);
            return null;
        }
        notices.observe(slot.block, slot.job);
        badRows.add(slot.block, slot.job.badText);
        return slot.job.deliver(slot.block);
    }

    private void throwWhatFollowedItsRows(BlockStream<BlockParser>.Slot done) {
        done.job.finish();
        Block.Fault fault = done.block.fault();
        if (fault != null) {
            badRows.discard();
            if (fault.cause() != Block.Cause.WRONG_GUESS) {
                source.failedWhateverTheTypes();
            }
            throw fault.toException(done.block);
        }
    }

    private void endPass(boolean sawAllRows) {
        notices.reportRows();
        badRows.report(sawAllRows);
    }

    @Override
    protected void rewind() {
        blocks.rewind();
        slot = null;
        chunk = null;
        badRows.discard();
        if (request.rowWork() != null) {
            request.rowWork().rewind();
        }
        for (CsvFile file : source.findings.columns.files) {
            try {
                BlockStream.requireUnchanged(file);
            } catch (IOException failure) {
                throw Inputs.unreadable(file.input(), failure);
            }
        }
    }

    @Override
    protected void release() {
        boolean sawAllRows = blocks.isAtEnd();
        blocks.close();
        endPass(sawAllRows);
    }
}
