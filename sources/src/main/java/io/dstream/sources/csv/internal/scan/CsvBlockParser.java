package io.dstream.sources.csv.internal.scan;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.RowWork;
import io.dstream.Schema;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.convert.FieldConverter;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.csv.internal.split.RecordScanner;
import io.dstream.sources.internal.io.FileLists;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a chunk of a split block, and runs the first steps of the pipeline on it while it is in cache. One for each slot. */
final class CsvBlockParser implements Consumer<CsvBlock> {
    /** The bad records of the latest block as they stood, if they are being diverted. */
    final ByteArrayOutputStream badText = new ByteArrayOutputStream();

    private final CsvColumns columns;
    private final CsvOptions options;
    private final Schema schema;
    private final int visibleColumns;
    final List<FieldConverter> converters = new ArrayList<>();
    private final MisfitPolicy misfitPolicy;
    private final RowWork.@Nullable Lane lane;
    private final StringColumnBuffer sourceNames = new StringColumnBuffer();
    private final LongColumnBuffer lines = new LongColumnBuffer(Type.INT64);
    private long[] lineValues = {};
    private @Nullable CsvBlock latest;
    private @Nullable Chunk chunk;

    CsvBlockParser(CsvTypeGuess source, Request request) {
        CsvFindings findings = source.planned;
        columns = findings.columns;
        options = columns.options;
        schema = source.schema;
        visibleColumns = findings.visibleColumns();
        misfitPolicy = new MisfitPolicy(findings, findings.checked());
        lane = request.rowWork() == null ? null : request.rowWork().newLane();
        BitSet read = source.columnsRead(request);
        for (int column = read.nextSetBit(0); column >= 0; column = read.nextSetBit(column + 1)) {
            converters.add(findings.newConverter(column));
        }
    }

    @Override
    public void accept(CsvBlock block) {
        latest = block;
        misfitPolicy.apply(block);
        if (options.badRows != null && options.badRows.file() != null) {
            copyBadRecords(block);
        }
        Column[] values = new Column[schema.size()];
        for (FieldConverter converter : converters) {
            int position = converter.spec.position();
            int field = columns.field(block.file, position);
            Column column = converter.read(block, field);
            if (!converter.misfits.isEmpty() && !(converter.format.declared() && options.padsBadRows())) {
                block.fail(converter.firstFault(block, field));
            }
            if (position < visibleColumns) {
                values[position] = column;
            }
        }
        addOrigins(block, values);
        int rows = block.table.rows;
        for (int position = 0; block.fault() != null && position < values.length; position++) {
            if (values[position] != null) {
                values[position] = values[position].slice(0, rows);
            }
        }
        Chunk parsed = Chunk.of(schema, rows, values, null);
        chunk = lane == null ? parsed : lane.apply(parsed);
    }

    private void copyBadRecords(CsvBlock block) {
        badText.reset();
        RecordScanner scanner = new RecordScanner(block.file.dialect());
        for (int start = block.badRecords.nextSetBit(0); start >= 0; start = block.badRecords.nextSetBit(start + 1)) {
            scanner.scan(block.bytes, start, block.length);
            badText.write(block.bytes, start, scanner.next() - start);
            if (!LineBreaks.isLineEnd(block.bytes[scanner.next() - 1])) {
                badText.write('\n');
            }
        }
    }

    private void addOrigins(CsvBlock block, Column[] values) {
        int rows = block.table.rows;
        int position = visibleColumns;
        if (options.sourceColumn != null) {
            FileLists.fillWithName(sourceNames, block.file.input().name(), rows);
            values[position++] = sourceNames.column();
        }
        if (options.lineColumn != null) {
            lineValues = lines.resize(rows);
            int[] starts = block.table.recordStarts;
            long line = 0;
            for (int row = 0; row < rows; row++) {
                line += LineBreaks.count(block.bytes, row == 0 ? 0 : starts[row - 1], starts[row]);
                lineValues[row] = line;
            }
            values[position] = lines.column();
        }
    }

    CsvBlock block() {
        return Objects.requireNonNull(latest);
    }

    /** Returns the result, once the blocks before are done and so the lines are known. */
    Chunk deliver() {
        long firstLine = block().firstLine;
        for (int row = 0; row < lines.size(); row++) {
            lineValues[row] += firstLine;
        }
        return Objects.requireNonNull(chunk);
    }

    /** Throws what the steps met in the rows after those delivered. */
    void finish() {
        if (lane != null) {
            lane.finish();
        }
    }
}
