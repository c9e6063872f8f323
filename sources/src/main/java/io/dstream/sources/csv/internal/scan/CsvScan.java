package io.dstream.sources.csv.internal.scan;

import io.dstream.Chunk;
import io.dstream.Request;
import io.dstream.Source;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvBlockFactory;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.internal.block.BlockJob;
import io.dstream.sources.internal.block.BlockReader;
import java.util.BitSet;

/** A scan of CSV files. */
final class CsvScan extends BlockReader<CsvBlock> {
    final MorselScan rows;

    private final Request request;
    private final CsvTypeGuess source;
    private final LayoutNotices notices;
    private final ValueNotices valueNotices;
    private final BadRowLog badRows;

    private boolean started;
    private boolean hasEnded;
    private boolean rowsReported;

    CsvScan(CsvTypeGuess source, Request request) {
        super(new CsvBlockFactory(source.planned.columns, CsvBlockFactory.Purpose.SCAN, source.run), source.schema);
        this.source = source;
        this.request = request;
        this.notices = new LayoutNotices(source.planned, request.columns(), source.run);
        this.valueNotices = new ValueNotices(source, request);
        this.badRows = new BadRowLog(source.planned.columns, source.run);
        notices.reportFindings();
        valueNotices.reportFindings();
        this.rows = MorselScan.of(this, source.run);
    }

    @Override
    protected int maxRows() {
        int chunkSize = source.planned.columns.options.chunkSize;
        return chunkSize == Source.DEFAULT_CHUNK_SIZE ? Integer.MAX_VALUE : chunkSize;
    }

    @Override
    protected int countLinesEarly(CsvBlock block) {
        return source.planned.columns.options.lineColumn == null
                ? UNCOUNTED
                : LineBreaks.count(block.bytes, 0, block.length);
    }

    @Override
    protected void begin() {
        if (!started) {
            source.beforeReading(request);
            started = true;
        }
    }

    @Override
    protected BlockJob<CsvBlock> newJob() {
        return new Job();
    }

    /** Reads on for as long as the rows can be kept. If that is to the end, it has checked all values, and spares a survey. */
    void readAhead() {
        if (mayReadAhead()) {
            readAhead(rows);
        }
    }

    private boolean mayReadAhead() {
        CsvFindings findings = source.planned;
        BitSet read = source.columnsRead(request);
        boolean wholePassWouldTell =
                request.limit() == Request.NO_LIMIT && !findings.isCertainOf(read) && !findings.isTentativeOf(read);
        return !hasEnded
                && wholePassWouldTell
                // Bad rows are counted and diverted as the user's reading comes to them.
                && findings.columns.options.badRows == null;
    }

    @Override
    public void end() {
        hasEnded = true;
        source.afterWholePass(request);
        endPass(true);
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
    public void rewind() {
        hasEnded = false;
        badRows.discard();
        super.rewind();
    }

    @Override
    public void close() {
        source.forget(this);
        super.close();
        endPass(isAtEnd());
    }

    private final class Job implements BlockJob<CsvBlock> {
        private final CsvBlockParser parser = new CsvBlockParser(source, request);
        private boolean endsInTotal;

        @Override
        public Chunk process(CsvBlock block) {
            Chunk rows = parser.parse(block);
            endsInTotal = LayoutNotices.endsInTotal(block);
            return rows;
        }

        @Override
        public void deliver(CsvBlock block) {
            notices.observe(block, endsInTotal);
            badRows.add(block, parser.badText);
            valueNotices.observe(block, parser.converters, parser.chunk());
        }

        @Override
        public void finish(CsvBlock block) {
            CsvBlock.Fault fault = block.fault();
            if (fault != null) {
                badRows.discard();
                if (fault.cause() != CsvBlock.Cause.WRONG_GUESS) {
                    source.failedWhateverTheTypes();
                }
            }
        }
    }
}
