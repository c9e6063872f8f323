package io.dstream.sources.csv.internal.scan;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.DstreamException;
import io.dstream.Request;
import io.dstream.Source;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvBlockFactory;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.internal.io.BlockReader;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A scan of CSV files. */
final class CsvScan extends BaseDstream {
    private final Request request;

    private final CsvTypeGuess source;
    private final BlockReader<CsvBlock, CsvBlockParser> blocks;
    private final LayoutNotices notices;
    private final ValueNotices valueNotices;
    private final BadRowLog badRows;
    private final int maxRows;

    private @Nullable CsvBlockParser parser;
    private @Nullable Chunk chunk;
    private int position;
    private boolean started;
    private boolean rowsReported;
    private @Nullable ReadAheadBuffer ahead;

    /** What ended the reading, which is thrown again after any rows ahead. */
    private @Nullable RuntimeException failure;

    CsvScan(CsvTypeGuess source, Request request) {
        super(request.rowWork() == null ? source.schema : request.rowWork().schema());
        this.source = source;
        this.request = request;
        CsvColumns columns = source.planned.columns;
        this.blocks = CsvBlockFactory.read(
                columns, CsvBlockFactory.Purpose.SCAN, source.run, () -> new CsvBlockParser(source, request));
        this.notices = new LayoutNotices(source.planned, request.columns(), source.run);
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
            source.planned.columns.inputs.requireUnchanged();
        }
        Chunk read = readBlock();
        if (read == null) {
            endPass(true);
        }
        return read;
    }

    /** Reads on for as long as the rows can be kept. If that is to the end, it has checked all values, and spares a survey. */
    void readAhead() {
        if (!mayReadAhead()) {
            return;
        }

        ReadAheadBuffer kept = new ReadAheadBuffer(schema(), MemoryBudget.of(source.run));
        ahead = kept;
        try {
            // Later steps may still be using the chunk at hand.
            blocks.detachLatest();
            Chunk read = readBlock();
            while (read != null && kept.add(read, blocks.shareRead())) {
                read = readBlock();
            }
        } catch (DstreamException thrownInItsTurn) {
            // The survey tells whether it came of a wrong guess.
        }
    }

    private boolean mayReadAhead() {
        boolean isUnderWay = ahead == null && failure == null && !(parser == null && blocks.isAtEnd());
        CsvFindings findings = source.planned;
        BitSet read = source.columnsRead(request);
        boolean wholePassWouldTell =
                request.limit() == Request.NO_LIMIT && !findings.isCertainOf(read) && !findings.isTentativeOf(read);
        RunContext context = RunContext.of(source.run);
        return isUnderWay
                && wholePassWouldTell
                && !context.mayStopEarly()
                && !source.isSpooled()
                // Bad rows are counted and diverted as the user's reading comes to them.
                && findings.columns.options.badRows == null
                // Only one scan of a run may, or the buffers of many stacked files would add up.
                && equals(context.stateOf(ReadAheadBuffer.class, CsvScan.class, () -> this));
    }

    private @Nullable Chunk readBlock() {
        if (failure != null) {
            throw failure;
        }
        try {
            if (parser != null) {
                throwWhatFollowedItsRows(parser);
            }
            parser = blocks.next();
        } catch (RuntimeException thrown) {
            failure = thrown;
            throw thrown;
        }
        if (parser == null) {
            source.afterWholePass(request);
            return null;
        }
        CsvBlock block = blocks.block();
        notices.observe(block);
        badRows.add(block, parser.badText);
        Chunk read = parser.deliver();
        valueNotices.observe(block, parser.converters, read);
        return read;
    }

    private void throwWhatFollowedItsRows(CsvBlockParser done) {
        done.finish();
        CsvBlock.Fault fault = done.block().fault();
        if (fault != null) {
            badRows.discard();
            if (fault.cause() != CsvBlock.Cause.WRONG_GUESS) {
                source.failedWhateverTheTypes();
            }
            done.block().throwIfFaulty();
        }
    }

    private void endPass(boolean sawAllRows) {
        if (!rowsReported) {
            rowsReported = true;
            valueNotices.reportRows();
            notices.reportRows();
        }
        badRows.report(sawAllRows);
    }

    @Override
    protected void rewind() {
        blocks.rewind();
        parser = null;
        chunk = null;
        failure = null;
        dropRowsAhead();
        badRows.discard();
        if (request.rowWork() != null) {
            request.rowWork().rewind();
        }
        source.planned.columns.inputs.requireUnchanged();
    }

    private void dropRowsAhead() {
        if (ahead != null) {
            ahead.release();
            ahead = null;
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
